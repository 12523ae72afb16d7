import type { Actor } from '../cluster/program.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { nextTimer } from '../cluster/timers.ts';
import { capacityTypeOf, isInterruptible } from '../kube/capacityType.ts';
import { pricesByType } from '../kube/cloud.ts';
import type { Labels } from '../kube/labels.ts';
import type { CloudFault } from '../kube/scenario.ts';
import { MINUTE, type Millis } from '../kube/time.ts';
import type { CloudProvider } from './cloudProvider.ts';
import type { ActiveFault } from './faults.ts';
import { Fleet, newCloudState, type Boot, type CloudState } from './fleet.ts';
import { GroupProvider } from './groupProvider.ts';
import { Inventory } from './inventory.ts';
import type { Launcher } from './launcher.ts';
import { PoolLauncher } from './poolLauncher.ts';
import { growGroup, launchMember } from './scalingGroups.ts';

export type { ActiveFault };

/** An instance that has no Node yet. */
export interface PendingInstance extends Omit<Boot, 'template'> {
  readonly name: string;
  readonly group: string;
  /** Those that its Node will have. */
  readonly labels: Labels;
}

const INTERRUPTION_NOTICE = 2 * MINUTE;

/** One fleet of instances, which the Cluster Autoscaler reaches through `provider` and Karpenter through `launcher`. */
export class SimulatedCloud implements Actor<CloudState> {
  readonly state: CloudState;
  readonly provider: CloudProvider;
  readonly launcher: Launcher;
  readonly #cluster: Cluster;
  readonly #fleet: Fleet;
  readonly #inventory: Inventory;

  constructor(cluster: Cluster, saved = newCloudState()) {
    this.state = saved;
    this.#cluster = cluster;
    this.#fleet = new Fleet(cluster, saved);
    this.#inventory = new Inventory(this.#fleet);
    this.provider = new GroupProvider(this.#fleet);
    this.launcher = new PoolLauncher(this.#fleet);
    cluster.watch(this.#inventory);
  }

  fireTimers(): void {
    const { now } = this.#cluster;
    if (this.nextWake() > now) return;
    this.state.faults = this.state.faults.filter(({ until }) => until > now);
    this.#fleet.finishBoots();
    for (const [name, takenAt] of this.state.interruptions) if (takenAt <= now) this.#takeBack(name);
    this.#fillTargets();
    this.#cluster.noteChange();
  }

  /** Makes the `size` nodes of new groups, adopts written-out nodes, and forgets deleted ones. */
  reconcile(): void {
    this.#inventory.update();
  }

  nextWake(): Millis {
    let wake = nextTimer(this.state.bootTimers);
    for (const { until } of this.state.faults) wake = Math.min(wake, until);
    for (const takenAt of this.state.interruptions.values()) wake = Math.min(wake, takenAt);
    return wake;
  }

  addFault(fault: CloudFault): null {
    const { now } = this.#cluster;
    if (fault.lasts > 0) this.state.faults = [...this.state.faults, { ...fault, from: now, until: now + fault.lasts }];
    this.#cluster.noteChange();
    return null;
  }

  /** Returns why not, or null. */
  interrupt(name: string): string | null {
    const node = this.#cluster.node(name)?.node;
    if (!node) return `there is no node ${name}.`;
    if (!isInterruptible(node.labels))
      return `${name} is ${capacityTypeOf(node.labels)}, and the cloud only takes spot nodes back.`;
    if (this.state.interruptions.has(name)) return `${name} has already had its notice.`;
    this.state.interruptions.set(name, this.#cluster.now + INTERRUPTION_NOTICE);
    this.#cluster.noteChange();
    this.#cluster.event('skewlab', 'SpotNotice', `Node/${name}`, 'The cloud will take this node back in 2 minutes');
    return null;
  }

  /** A NodeGroup's instances, oldest first. */
  membersOf(group: string): string[] {
    return Array.from(this.#fleet.members(group), ({ name }) => name);
  }

  launchMember(name: string, zone: string | undefined): ReturnType<typeof launchMember> {
    const group = this.#cluster.objects.get('NodeGroup', name);
    return group ? launchMember(this.#fleet, group, zone) : { name: null, error: 'the group is gone' };
  }

  /** The group gives up what it was launching, and launches no more. */
  retire(group: string): void {
    this.state.retired.add(group);
    this.state.unfilled.delete(group);
    for (const name of this.membersOf(group)) if (this.state.boots.has(name)) this.#fleet.terminate(name);
    this.#cluster.noteChange();
  }

  activeFaults(): readonly ActiveFault[] {
    return this.state.faults;
  }

  pendingInstances(): readonly PendingInstance[] {
    return Array.from(this.state.boots, ([name, { template, ...boot }]) => ({
      name,
      group: this.state.instances.get(name)?.group ?? '',
      labels: template.labels,
      ...boot,
    }));
  }

  /** Of nodes and booting instances. */
  costPerHour(): number {
    let cost = 0;
    for (const name of this.state.instances.keys()) cost += this.launcher.pricePerHour(name) ?? 0;
    if (pricesByType(this.#cluster.settings))
      for (const { name } of this.#cluster.nodes)
        if (!this.state.instances.has(name)) cost += this.launcher.pricePerHour(name) ?? 0;
    return cost;
  }

  /** How many nodes the cost leaves out. */
  unpricedNodes(): number {
    return this.#cluster.nodes.filter(({ name }) => !this.launcher.pricePerHour(name)).length;
  }

  #takeBack(name: string): void {
    const { instances, unfilled } = this.state;
    const instance = instances.get(name);
    this.#cluster.event('skewlab', 'SpotReclaimed', `Node/${name}`, 'The cloud took this node back');
    this.#fleet.terminate(name);
    if (instance?.owner === 'NodeGroup' && !this.state.retired.has(instance.group))
      unfilled.set(instance.group, (unfilled.get(instance.group) ?? 0) + 1);
  }

  /** A group replaces what it lost. While the API is failing, its target stays above its instances. */
  #fillTargets(): void {
    for (const [name, count] of this.state.unfilled) {
      const group = this.#cluster.objects.get('NodeGroup', name);
      if (!group || growGroup(this.#fleet, group, count)) this.state.unfilled.delete(name);
    }
  }
}

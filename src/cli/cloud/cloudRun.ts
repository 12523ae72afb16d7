import { SimulatedCloud } from '../../core/cloud/simulatedCloud.ts';
import { Cluster } from '../../core/cluster/cluster.ts';
import { populate } from '../../core/cluster/populate.ts';
import { NODE_GROUP } from '../../core/kube/labels.ts';
import { parseRef } from '../../core/kube/meta.ts';
import type { Action, Scenario, ScenarioEvent } from '../../core/kube/scenario.ts';
import { NEVER, type Millis } from '../../core/kube/time.ts';

/** The other events are about pods and kubelets, which are the real cluster's business. */
export function concernsCloud({ action }: ScenarioEvent): boolean {
  if (action.type === 'apply') return action.object.kind === 'NodeGroup';
  if (action.type === 'delete') return ['NodeGroup', 'Node'].includes(parseRef(action.object).kind);
  if (action.type === 'outage') return action.zone !== null;
  return action.type === 'cloudFault' || action.type === 'interrupt';
}

/** A scenario's cloud alone: its groups and their nodes, with no simulated scheduler or autoscaler. */
export class CloudRun {
  readonly cluster: Cluster;
  readonly cloud: SimulatedCloud;
  /** Latest first. */
  readonly #events: ScenarioEvent[];

  constructor({ settings, objects, events }: Scenario) {
    this.cluster = new Cluster(settings);
    this.cloud = new SimulatedCloud(this.cluster);
    this.#events = events.filter(concernsCloud).reverse();
    const groups = objects.filter(({ kind }) => kind === 'NodeGroup');
    const names = new Set<string | undefined>(groups.map(({ name }) => name));
    const members = objects.filter(({ kind, labels }) => kind === 'Node' && names.has(labels.get(NODE_GROUP)));
    populate(this.cluster, [...groups, ...members]);
    this.cloud.reconcile();
  }

  nextInstant(): Millis {
    return Math.min(this.#events.at(-1)?.at ?? NEVER, this.cloud.nextWake());
  }

  runUntil(time: Millis): void {
    for (let now = this.nextInstant(); now <= time; now = this.nextInstant()) {
      this.cluster.now = now;
      this.cloud.fireTimers();
      if (this.#events.at(-1)?.at === now) this.#play((this.#events.pop() as ScenarioEvent).action);
      this.cloud.reconcile();
    }
    this.cluster.now = time;
  }

  #play(action: Action): void {
    const why = this.#act(action);
    if (why !== null) this.#tell(`The ${action.type} event was skipped: ${why}`);
  }

  #tell(message: string): void {
    this.cluster.event('skewlab', 'Played', '', message);
  }

  /** Returns why the action is skipped, or null. */
  #act(action: Action): string | null {
    if (action.type === 'interrupt') return this.cloud.interrupt(action.node);
    if (action.type === 'delete') return this.#delete(action.object);
    if (action.type === 'cloudFault') this.cloud.addFault(action.fault);
    else if (action.type === 'outage' && action.zone !== null)
      this.cloud.addFault({ kind: action.launches, zone: action.zone, lasts: action.lasts });
    else if (action.type === 'apply' && action.object.kind === 'NodeGroup') this.cluster.objects.put(action.object);
    return null;
  }

  #delete(ref: string): string | null {
    const { kind, name } = parseRef(ref);
    const group = this.cluster.objects.find(ref);
    if (group) this.cluster.objects.remove(group);
    else if (kind === 'Node' && this.cluster.node(name)) this.cluster.removeNode(name);
    else return `there is no ${ref}.`;
    return null;
  }
}

import type { SimulatedCloud } from '../cloud/simulatedCloud.ts';
import { budgetsOf, evictionRefusal } from '../cluster/budgets.ts';
import type { Cluster } from '../cluster/cluster.ts';
import { deletePod } from '../cluster/podOperations.ts';
import { maintain } from '../controllers/actions/nodes.ts';
import type { ControllerContext } from '../controllers/context.ts';
import { parseRef, refOf, type Ref } from '../kube/meta.ts';
import { SCALE_DOWN_DISABLED } from '../autoscaler/marks.ts';
import { formatSpan, MINUTE, NEVER, type Millis } from '../kube/time.ts';
import type { OldNode, Replacement, OldNodeStage } from './state.ts';

/** As long as EKS waits for a new node. */
const LAUNCH_TIMEOUT = 15 * MINUTE;
const LAUNCH_RETRY = MINUTE;
const AFTER_TIMEOUT = { stop: 'Stopping', force: 'Deleting its pods', skip: 'Going on without it' };

const isUnderWay = ({ stage }: OldNode): boolean => stage === 'launching' || stage === 'draining';

const budgetNames = (budgets: readonly Ref[]): string => budgets.map((ref) => parseRef(ref).name).join(', ');

/** One replacement, and all that it does to the cluster. */
export class Steps {
  readonly #cluster: Cluster;
  readonly #cloud: SimulatedCloud;
  readonly #controllers: ControllerContext;
  readonly #run: Replacement;

  constructor(cloud: SimulatedCloud, controllers: ControllerContext, run: Replacement) {
    this.#cluster = controllers.cluster;
    this.#cloud = cloud;
    this.#controllers = controllers;
    this.#run = run;
  }

  begin(): void {
    const { type, nodes } = this.#run;
    this.#say(
      'Started',
      `${type === 'retireNodes' ? 'Retiring' : 'Replacing'} ${nodes.length} ${nodes.length === 1 ? 'node' : 'nodes'}`,
    );
    for (const node of nodes) this.#noteStage(node);
    if (type === 'retireNodes') this.#cordonAll();
  }

  advance(): void {
    const run = this.#run;
    if (!this.#cluster.objects.get('NodeGroup', run.group)) return this.#end('the group was deleted');
    for (const node of run.nodes) {
      if (node.stage === 'queued' && !this.#cluster.node(node.name)) this.#enter(node, 'gone');
      else if (node.stage === 'draining') this.#followDrain(node);
      if (node.stage === 'launching') this.#followLaunch(node);
      if (run.endedAt !== null) return;
    }
    this.#takeNext();
    this.#countStalls();
    if (!run.nodes.every(({ stage }) => stage === 'gone' || stage === 'kept')) return;
    const skipped = run.nodes.flatMap(({ name, stage }) => (stage === 'kept' ? name : []));
    this.#end(skipped.length > 0 ? `${skipped.join(', ')} did not drain` : null);
  }

  nextWake(): Millis {
    const { nodes, plan } = this.#run;
    let wake = NEVER;
    for (const node of nodes) {
      if (node.stage === 'draining') wake = Math.min(wake, node.wakeAt ?? node.since + plan.drainTimeout);
      else if (node.stage === 'launching' && !this.#hasJoined(node))
        wake = Math.min(wake, node.wakeAt ?? NEVER, this.#launchDeadline(node));
    }
    return wake;
  }

  /** As the managed services do, with the annotation that the autoscaler honours. */
  holdFromAutoscaler(): void {
    for (const name of this.#cloud.membersOf(this.#run.group)) {
      const annotations = this.#cluster.node(name)?.node.annotations;
      if (!annotations || annotations.has(SCALE_DOWN_DISABLED)) continue;
      this.#run.annotated.add(name);
      if (!this.#isOld(name)) this.#cluster.note({ type: 'replacing', node: name, stage: 'new' });
      this.#cluster.updateNode(name, { annotations: new Map(annotations).set(SCALE_DOWN_DISABLED, 'true') });
    }
  }

  #takeNext(): void {
    const { nodes, plan } = this.#run;
    const active = nodes.filter(isUnderWay);
    const taken = (surges: boolean) => active.filter((node) => node.surges === surges).length;
    for (const node of nodes) {
      if (node.stage !== 'queued') continue;
      node.surges = taken(true) < plan.maxSurge;
      if (!node.surges && taken(false) >= plan.maxUnavailable) break;
      active.push(node);
      if (node.surges) this.#launch(this.#enter(node, 'launching'));
      else this.#drain(node);
    }
    // The nodes of the first surge are awaited together, since nothing may be cordoned before there is room in each zone.
    const isFirst = plan.cordonsAll && nodes.every(({ stage }) => stage === 'queued' || stage === 'launching');
    const waiting = active.filter(({ stage, surges }) => stage === 'launching' && surges);
    if (isFirst && !waiting.every((node) => this.#hasJoined(node))) return;
    for (const node of waiting) {
      if (!this.#hasJoined(node) || active.filter(({ stage }) => stage === 'draining').length >= plan.maxDraining)
        continue;
      if (plan.cordonsAll) this.#cordonAll();
      this.#drain(node);
    }
    // A node with nothing to evict frees its place at once.
    const drained = active.filter((node) => node.stage === 'draining' && this.#isDrained(node));
    for (const node of drained) this.#remove(node);
    if (drained.length > 0) this.#cluster.noteChange();
  }

  #isOld(name: string): boolean {
    return this.#run.nodes.some((node) => node.name === name);
  }

  #hasJoined({ newNode }: OldNode): boolean {
    return this.#cluster.node(newNode) !== undefined;
  }

  #launchDeadline({ since }: OldNode): Millis {
    return since + (this.#cluster.objects.get('NodeGroup', this.#run.group)?.bootTime ?? 0) + LAUNCH_TIMEOUT;
  }

  #launch(node: OldNode): void {
    const result = this.#cloud.launchMember(this.#run.group, node.zone);
    node.newNode = result.name;
    node.joined = false;
    node.launchError = result.error ?? '';
    node.wakeAt = result.name ? null : this.#cluster.now + LAUNCH_RETRY;
  }

  #followLaunch(node: OldNode): void {
    const { now } = this.#cluster;
    if (this.#hasJoined(node)) {
      node.joined = true;
      if (!node.surges) this.#enter(node, 'gone');
    } else if (node.joined) this.#launch(this.#enter(node, 'launching'));
    else if (now >= this.#launchDeadline(node)) {
      const message = `no new node came for ${node.name}: ${node.launchError || 'it never registered'}`;
      this.#say('NodeCreationFailure', message);
      this.#end(message);
    } else if (!this.#cloud.state.instances.has(node.newNode ?? '') && now >= (node.wakeAt ?? now)) this.#launch(node);
  }

  #cordon(name: string): void {
    if (this.#cluster.node(name)?.node.unschedulable !== false) return;
    this.#run.cordoned.add(name);
    maintain(this.#controllers, { type: 'cordon', node: name });
  }

  #cordonAll(): void {
    for (const { name, stage } of this.#run.nodes) if (stage !== 'gone') this.#cordon(name);
  }

  #drain(node: OldNode): void {
    this.#enter(node, 'draining');
    this.#evict(node);
    this.#noteBlockers(node);
  }

  #evict({ name }: OldNode): void {
    this.#cordon(name);
    maintain(this.#controllers, { type: 'drain', node: name });
  }

  #isDrained({ name }: OldNode): boolean {
    return !this.#cluster.node(name) || !this.#controllers.state.drains.has(name);
  }

  /** Unlike kubectl, an upgrade tries again after an error, such as a pod's second budget. */
  #isWorthRetrying({ name }: OldNode): boolean {
    return [...(this.#controllers.state.drains.get(name)?.pods ?? [])].some(([key, { refusal }]) => {
      const pod = refusal?.final && this.#cluster.pods.get(key);
      return pod && !evictionRefusal(this.#cluster, pod)?.final;
    });
  }

  #followDrain(node: OldNode): void {
    const { now } = this.#cluster;
    const { drainTimeout, onTimeout } = this.#run.plan;
    // Someone has uncordoned it, which ended the drain.
    if (this.#cluster.node(node.name)?.node.unschedulable === false || this.#isWorthRetrying(node)) this.#evict(node);
    if (this.#isDrained(node) || now >= (node.wakeAt ?? NEVER)) return this.#remove(node);
    this.#noteBlockers(node);
    if (node.timedOut || now < node.since + drainTimeout) return;
    const cause =
      node.blockedBy.length > 0
        ? `the budget${node.blockedBy.length > 1 ? 's' : ''} ${budgetNames(node.blockedBy)} held it`
        : 'its pods did not stop';
    const message = `${node.name} did not drain within ${formatSpan(drainTimeout)}: ${cause}`;
    this.#say('PodEvictionFailure', `${message}. ${AFTER_TIMEOUT[onTimeout]}`);
    node.timedOut = true;
    if (onTimeout === 'stop') return this.#end(message);
    if (onTimeout === 'skip') {
      this.#controllers.state.drains.delete(node.name);
      return void this.#enter(node, 'kept');
    }
    node.wakeAt = now + this.#cluster.settings.podShutdown;
    for (const key of this.#controllers.state.drains.get(node.name)?.pods.keys() ?? []) deletePod(this.#cluster, key);
  }

  #noteBlockers(node: OldNode): void {
    const refused = [...(this.#controllers.state.drains.get(node.name)?.pods ?? [])].flatMap(([key, { refusal }]) =>
      refusal === null ? [] : (this.#cluster.pods.get(key) ?? []),
    );
    const blockedBy = [...new Set(refused.flatMap((pod) => budgetsOf(this.#cluster, pod).map(refOf)))];
    if (blockedBy.join() === node.blockedBy.join()) return;
    node.blockedBy = blockedBy;
    this.#noteStage(node);
  }

  #remove(node: OldNode): void {
    this.#cloud.launcher.terminate(node.name);
    node.blockedBy = [];
    if (node.surges || this.#run.type === 'retireNodes') this.#enter(node, 'gone');
    else this.#launch(this.#enter(node, 'launching'));
  }

  #countStalls(): void {
    const { now } = this.#cluster;
    const { nodes, stalls } = this.#run;
    const blocking = new Set(nodes.flatMap(({ stage, blockedBy }) => (stage === 'draining' ? blockedBy : [])));
    for (const budget of blocking) if (!stalls.has(budget)) stalls.set(budget, { since: null, total: 0 });
    for (const [budget, stall] of stalls) {
      if (blocking.has(budget)) stall.since ??= now;
      else if (stall.since !== null) Object.assign(stall, { since: null, total: stall.total + now - stall.since });
    }
  }

  #end(failure: string | null): void {
    const run = this.#run;
    const cluster = this.#cluster;
    Object.assign(run, { endedAt: cluster.now, failure });
    for (const node of run.nodes) {
      if (node.stage === 'gone') continue;
      // A node that was cordoned before stays so, but its drain is given up.
      if (node.stage === 'draining') this.#controllers.state.drains.delete(node.name);
      if (run.cordoned.has(node.name)) maintain(this.#controllers, { type: 'uncordon', node: node.name });
      this.#enter(node, cluster.node(node.name) ? 'kept' : 'gone');
    }
    this.#countStalls();
    for (const name of run.annotated) {
      const annotations = new Map(cluster.node(name)?.node.annotations);
      if (!annotations.delete(SCALE_DOWN_DISABLED)) continue;
      cluster.updateNode(name, { annotations });
      if (!this.#isOld(name)) cluster.note({ type: 'replacing', node: name, stage: null });
    }
    const took = formatSpan(cluster.now - run.startedAt);
    this.#say(failure ? 'Stopped' : 'Finished', failure ? `Stopped after ${took}: ${failure}` : `Finished in ${took}`);
  }

  #enter(node: OldNode, stage: OldNodeStage): OldNode {
    Object.assign(node, { stage, since: this.#cluster.now, wakeAt: null });
    this.#noteStage(node);
    return node;
  }

  #noteStage({ name, stage, blockedBy }: OldNode): void {
    if (!this.#cluster.node(name)) return;
    const isStalled = stage === 'draining' && blockedBy.length > 0;
    const shown = stage === 'kept' ? null : isStalled ? 'stalled' : stage === 'draining' ? stage : 'queued';
    this.#cluster.note({
      type: 'replacing',
      node: name,
      stage: shown,
      reason: isStalled ? budgetNames(blockedBy) : undefined,
    });
  }

  #say(reason: string, message: string): void {
    const prefix = reason.endsWith('Failure') ? '' : this.#run.type === 'retireNodes' ? 'Retirement' : 'Replacement';
    this.#cluster.event('skewlab', prefix + reason, `NodeGroup/${this.#run.group}`, message);
  }
}

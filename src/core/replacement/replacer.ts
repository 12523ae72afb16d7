import { cloudNamed } from '../catalogue/clouds.ts';
import type { UpgradeDefaults } from '../catalogue/cloud.ts';
import type { SimulatedCloud } from '../cloud/simulatedCloud.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import { workloadRefOf } from '../cluster/ownership.ts';
import { isDaemon, isMirror, isReady } from '../cluster/pod.ts';
import type { Actor } from '../cluster/program.ts';
import { spreadOf } from '../cluster/spread.ts';
import type { ControllerContext } from '../controllers/context.ts';
import { zoneOf } from '../kube/labels.ts';
import type { Ref } from '../kube/meta.ts';
import type { NodeReplacement } from '../kube/scenario.ts';
import { NEVER, type Millis } from '../kube/time.ts';
import { NO_CLOUD, planOf } from './plan.ts';
import { readyPodsOf, reportOf, type ReplacementReport } from './report.ts';
import type { Exposure, OldNode, Replacement, ReplacerState } from './state.ts';
import { Steps } from './steps.ts';

function exposuresOn(cluster: Cluster, nodes: readonly NodeInfo[]): Map<Ref, Exposure> {
  const pods = nodes.flatMap((node) => node.pods).filter((pod) => !isDaemon(pod) && !isMirror(pod));
  return new Map(
    Array.from(new Set(pods.map((pod) => workloadRefOf(cluster, pod))), (workload) => {
      const ready = readyPodsOf(cluster, workload);
      const spreadBefore = spreadOf(cluster, workload, null);
      return [workload, { readyBefore: ready, spreadBefore, fewestReady: ready, fewestAt: cluster.now }];
    }),
  );
}

const queued = ({ name, node }: NodeInfo, since: Millis): OldNode => ({
  name,
  zone: zoneOf(node.labels),
  stage: 'queued',
  since,
  surges: false,
  newNode: null,
  joined: false,
  wakeAt: null,
  launchError: '',
  timedOut: false,
  blockedBy: [],
});

/** Replaces or retires the nodes of a group, as a managed service's upgrade does. */
export class NodeReplacer implements Actor<ReplacerState> {
  readonly state: ReplacerState;
  readonly #cluster: Cluster;
  readonly #cloud: SimulatedCloud;
  readonly #controllers: ControllerContext;
  readonly #defaults: UpgradeDefaults;
  // Both are dealt with before an instant ends, so no checkpoint needs them.
  readonly #lostReady = new Set<Ref>();
  #nodeJoined = false;

  constructor(cluster: Cluster, cloud: SimulatedCloud, controllers: ControllerContext, saved?: ReplacerState) {
    this.state = saved ?? { replacements: [] };
    this.#cluster = cluster;
    this.#cloud = cloud;
    this.#controllers = controllers;
    this.#defaults = cluster.settings.cloud ? cloudNamed(cluster.settings.cloud).upgrade : NO_CLOUD;
    cluster.watch({
      pod: (before, after) => {
        if (before && isReady(before) && !(after && isReady(after)))
          this.#lostReady.add(workloadRefOf(cluster, before));
      },
      node: (before) => void (this.#nodeJoined ||= !before),
    });
  }

  /** Returns why not, or null. */
  begin(action: NodeReplacement): string | null {
    const cluster = this.#cluster;
    const { type, nodeGroup: group } = action;
    if (cluster.objects.get('NodePool', group) && !cluster.objects.get('NodeGroup', group))
      return `${group} is a NodePool. Karpenter replaces its nodes when an apply changes the pool or its node class.`;
    if (!cluster.objects.get('NodeGroup', group)) return `there is no node group ${group}.`;
    if (this.running().some((run) => run.group === group)) return `the nodes of ${group} are being replaced already.`;
    if (this.#cloud.state.retired.has(group) && type === 'replaceNodes') return `${group} is retired.`;
    // A group that an earlier event of this instant applied has yet to get its nodes.
    this.#cloud.reconcile();
    if (type === 'retireNodes') this.#cloud.retire(group);
    const members = this.#cloud.membersOf(group).flatMap((name) => cluster.node(name) ?? []);
    const nodes = members.map((info) => queued(info, cluster.now));
    const cost = this.#cloud.costPerHour();
    const run: Replacement = {
      type,
      group,
      plan: planOf(action, this.#defaults, nodes.length, new Set(nodes.map(({ zone }) => zone)).size),
      startedAt: cluster.now,
      endedAt: null,
      failure: null,
      nodes,
      cordoned: new Set(),
      annotated: new Set(),
      cost: this.#cloud.unpricedNodes() === 0 ? { before: cost, highest: cost } : null,
      stalls: new Map(),
      workloads: exposuresOn(cluster, members),
    };
    this.state.replacements.push(run);
    this.#stepsOf(run).holdFromAutoscaler();
    this.#stepsOf(run).begin();
    return null;
  }

  reconcile(): void {
    for (const run of this.running()) {
      if (this.#nodeJoined) this.#stepsOf(run).holdFromAutoscaler();
      this.#stepsOf(run).advance();
      if (run.cost) run.cost.highest = Math.max(run.cost.highest, this.#cloud.costPerHour());
      for (const workload of this.#lostReady) {
        const exposure = run.workloads.get(workload);
        const ready = exposure ? readyPodsOf(this.#cluster, workload) : 0;
        if (exposure && ready < exposure.fewestReady)
          Object.assign(exposure, { fewestReady: ready, fewestAt: this.#cluster.now });
      }
    }
    this.#lostReady.clear();
    this.#nodeJoined = false;
  }

  nextWake(): Millis {
    return Math.min(NEVER, ...this.running().map((run) => this.#stepsOf(run).nextWake()));
  }

  /** Whether it is a replacement that keeps this node from the autoscaler. */
  holds(node: string): boolean {
    return this.running().some(({ annotated }) => annotated.has(node));
  }

  /** Oldest first. */
  reports(matches: (run: Replacement) => boolean = () => true): ReplacementReport[] {
    return this.state.replacements.filter(matches).map((run) => reportOf(this.#cluster, this.#cloud, run));
  }

  running(): Replacement[] {
    return this.state.replacements.filter(({ endedAt }) => endedAt === null);
  }

  #stepsOf(run: Replacement): Steps {
    return new Steps(this.#cloud, this.#controllers, run);
  }
}

import type { Cluster } from '../../cluster/cluster.ts';
import { workloadRefOf } from '../../cluster/ownership.ts';
import { isTerminating, podRef, type Pod } from '../../cluster/pod.ts';
import type { Ref } from '../../kube/meta.ts';
import { findingsOf, rankNodes } from '../../scheduler/fit.ts';
import { causesOf, type Cause } from '../../scheduler/verdict.ts';
import { isPhysical, whyFixed, whyTiedToZone, withPodLifted } from '../moves.ts';
import type { QueryContext } from './context.ts';

/** What a node would say to a lifted pod. */
export interface Landing {
  readonly node: string;
  /** The rules that it would break, or the one obstacle; none when the scheduler could choose it. */
  readonly causes: readonly Cause[];
  /** Not even `nodeName` gets past the cause. */
  readonly blocked: boolean;
}

export interface PodLandings {
  /** Why it cannot be moved at all. */
  readonly fixed: string | null;
  /** Best first: the nodes that fit by their score, then those that break the fewest rules, then the blocked ones. */
  readonly landings: readonly Landing[];
}

export interface BrokenSpread {
  readonly workload: Ref;
  readonly topologyKey: string;
  /** The fullest domain. */
  readonly domain: string;
  readonly count: number;
  readonly min: number;
  readonly maxSkew: number;
}

export interface Found {
  readonly ref: Ref;
  /** The node itself, or the one that the pod is on. */
  readonly node: string | null;
}

const MOST_FOUND = 8;

function landingsOf(cluster: Cluster, lifted: Pod): Landing[] {
  const fitting = new Set(rankNodes(cluster, lifted));
  const findingsOn = findingsOf(cluster, lifted);
  const unfit = cluster.nodes
    .filter((info) => !fitting.has(info))
    .map((info) => {
      const findings = findingsOn(info);
      return { info, causes: causesOf(findings), obstacle: findings.find(isPhysical) };
    })
    .sort(
      (a, b) =>
        Number(!!a.obstacle) - Number(!!b.obstacle) ||
        a.causes.length - b.causes.length ||
        b.info.free('cpu') - a.info.free('cpu'),
    );
  return [
    ...Array.from(fitting, ({ name }) => ({ node: name, causes: [], blocked: false })),
    ...unfit.map(({ info, causes, obstacle }) => ({
      node: info.name,
      causes: obstacle ? [obstacle.cause] : causes,
      blocked: obstacle !== undefined,
    })),
  ];
}

/** Puts each of the pod's spread rules, soft ones too, to the scheduler's own filter, whose refusals carry the counts. */
function brokenSpreadOf(cluster: Cluster, pod: Pod): BrokenSpread | undefined {
  for (const rule of pod.spec.spread) {
    const spread = [{ ...rule, whenUnsatisfiable: 'DoNotSchedule' as const }];
    const [worst] = cluster.nodes
      .flatMap(findingsOf(cluster, { ...pod, node: null, spec: { ...pod.spec, spread } }))
      .flatMap(({ cause }) => (cause.type === 'skew' && cause.count - cause.min > cause.maxSkew ? [cause] : []))
      .sort((a, b) => b.count - a.count);
    if (!worst) continue;
    const { key: topologyKey, domain, count, min, maxSkew } = worst;
    return { workload: workloadRefOf(cluster, pod), topologyKey, domain, count, min, maxSkew };
  }
  return undefined;
}

export const dragQueries = {
  podLandings({ simulation: { cluster } }: QueryContext, { pod: key }: { pod: string }): PodLandings {
    const pod = cluster.pods.get(key);
    const fixed = pod ? whyFixed(pod) : `${key} is gone.`;
    if (!pod || fixed) return { fixed, landings: [] };
    return { fixed, landings: withPodLifted(cluster, pod, (lifted) => landingsOf(cluster, lifted)) };
  },

  /** For each of the zones, why the node cannot go there, or null. */
  nodeAnchors: (
    { simulation: { cluster } }: QueryContext,
    { node, zones }: { node: string; zones: readonly string[] },
  ): (string | null)[] => zones.map((zone) => whyTiedToZone(cluster, node, zone)),

  /** The first workload of a moved pod, or of a moved node's pods, that is now skewed past its maxSkew. */
  brokenSpread(
    { simulation: { cluster } }: QueryContext,
    moved: { pod: string } | { node: string },
  ): BrokenSpread | null {
    const pods = 'pod' in moved ? [cluster.pods.get(moved.pod)] : (cluster.node(moved.node)?.pods ?? []);
    const onePerSpec = new Map(pods.flatMap((pod) => (pod && !isTerminating(pod) ? [[pod.spec, pod] as const] : [])));
    for (const pod of onePerSpec.values()) {
      const broken = brokenSpreadOf(cluster, pod);
      if (broken) return broken;
    }
    return null;
  },

  /** Nodes and pods whose name holds the text. The shortest come first, so that a whole name finds itself. */
  findByName({ simulation: { cluster } }: QueryContext, { text }: { text: string }) {
    const wanted = text.trim().toLowerCase();
    const found: (Found & { length: number })[] = [];
    for (const { name } of cluster.nodes)
      if (name.includes(wanted)) found.push({ ref: `Node/${name}`, node: name, length: name.length });
    for (const pod of cluster.pods.values())
      if ((wanted.includes('/') ? pod.key : pod.name).includes(wanted))
        found.push({ ref: podRef(pod), node: pod.node, length: pod.name.length });
    const first = found.sort((a, b) => a.length - b.length).slice(0, MOST_FOUND);
    return { total: found.length, first: first.map(({ ref, node }): Found => ({ ref, node })) };
  },
};

import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Pod } from '../../cluster/pod.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { Filters, respectingNominees } from '../filters.ts';
import type { HaFigures } from '../plugins/tidbScheduler.ts';
import { profileOf } from '../profiles.ts';
import { rankedScores } from '../scoring.ts';
import type { Search } from '../search.ts';
import type { Cause, ExplainedRefusal } from '../verdict.ts';
import { domainCountsOf, rulesOf, sampleOf, spreadTablesOf } from './spreadTables.ts';

/** The nodes that stop at the same filter for the same reasons. */
export interface RefusalGroup {
  readonly plugin: string;
  readonly count: number;
  /** The first few. `reserved` says that the node would do, but for the pods nominated for it. */
  readonly nodes: readonly { readonly name: string; readonly cause: Cause; readonly reserved: boolean }[];
}

interface Refused {
  readonly info: NodeInfo;
  readonly finding: ExplainedRefusal;
  readonly reserved: boolean;
}

const NODES_SHOWN = 5;
const HA_DOMAINS_SHOWN = 10;

function refusedNodes(cluster: Cluster, pod: Pod, filters: Filters, search: Search): Refused[] {
  const judge = respectingNominees(cluster, pod, filters);
  const { extender, feasible } = search;
  const sawAll = search.examined === cluster.nodes.length;
  return cluster.nodes.flatMap((info) => {
    const [finding] = judge.findings(info);
    if (finding) return [{ info, finding, reserved: filters.refusal(info) === null }];
    return extender && sawAll && !feasible.includes(info)
      ? [{ info, finding: extender.finding(info), reserved: false }]
      : [];
  });
}

/** What one sentence may say of a whole group: the cause without the figures and names of one node. */
function gistOf(cause: Cause): unknown {
  if (cause.type === 'skew') return [cause.type, cause.key];
  if (cause.type === 'port') return cause.port.port;
  return cause.type === 'room' || cause.type === 'antiAffinity' || cause.type === 'haRule' ? cause.type : cause;
}

function grouped(refused: readonly Refused[]): RefusalGroup[] {
  const groups = groupBy(refused, ({ reserved, finding }) =>
    JSON.stringify([reserved, finding.reasons, gistOf(finding.cause)]),
  );
  return [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .map((rows) => ({
      plugin: rows[0].finding.plugin,
      count: rows.length,
      nodes: rows
        .slice(0, NODES_SHOWN)
        .map(({ info, finding, reserved }) => ({ name: info.name, cause: finding.cause, reserved })),
    }));
}

function bottleneckOf(cluster: Cluster, pod: Pod, refused: readonly Refused[]) {
  const skewedKeys = new Set(refused.map(({ finding: { cause } }) => (cause.type === 'skew' ? cause.key : null)));
  const rule = rulesOf(cluster, pod).hard.find(({ constraint }) => skewedKeys.has(constraint.topologyKey));
  if (!rule) return null;
  const { topologyKey: key, maxSkew } = rule.constraint;
  const { domains, min } = domainCountsOf(cluster, rule);
  const open = domains.filter(({ count }) => count + rule.self - min <= maxSkew);
  const names = new Set<string | undefined>(open.map(({ name }) => name));
  const isOpen = ({ node }: NodeInfo) => names.has(node.labels.get(key));
  return {
    key,
    maxSkew,
    /** The domains that keep the skew. */
    open: sampleOf(open),
    nodeCount: cluster.nodes.filter(isOpen).length,
    /** Of the nodes in those domains. */
    refusals: grouped(refused.filter(({ info }) => isOpen(info))),
  };
}

/** A spread constraint that turned away a node which had passed the filters before it. */
export type Bottleneck = NonNullable<ReturnType<typeof bottleneckOf>>;

function scoreTableOf(cluster: Cluster, pod: Pod, feasible: readonly NodeInfo[]) {
  if (feasible.length < 2) return null;
  const ranked = rankedScores(cluster, pod, feasible);
  const plugins = profileOf(cluster, pod)
    .scorers.map(({ plugin: { name }, weight }) => ({ name, weight }))
    .filter(({ name }) => ranked.some(({ scores }) => scores.get(name)));
  const rows = ranked.slice(0, NODES_SHOWN).map(({ info, total, scores }) => ({
    node: info.name,
    total,
    scores: plugins.map(({ name }) => scores.get(name) ?? 0),
  }));
  return {
    /** Those that gave some node a score. */
    plugins,
    /** The best few, best first, with a weighted score for each plugin. */
    rows,
    /** How many nodes share the top total. */
    tied: ranked.filter(({ total }) => total === ranked[0]!.total).length,
  };
}

export type ScoreTable = NonNullable<ReturnType<typeof scoreTableOf>>;

function shortened(figures: HaFigures): HaFigures {
  if (figures.domains.length <= HA_DOMAINS_SHOWN) return figures;
  const failing = figures.domains.filter(({ passes }) => !passes).slice(0, HA_DOMAINS_SHOWN / 2);
  const passing = figures.domains.filter(({ passes }) => passes).slice(0, HA_DOMAINS_SHOWN / 2);
  return { ...figures, domains: [...failing, ...passing] };
}

/** The cluster must be as it was for the search. */
export function reportOn(cluster: Cluster, pod: Pod, search: Search) {
  const filters = new Filters(cluster, pod);
  const refused = refusedNodes(cluster, pod, filters, search);
  const scores = scoreTableOf(cluster, pod, search.feasible);
  const figures = search.extender?.figures;
  return {
    nodeCount: cluster.nodes.length,
    examined: search.examined,
    feasible: sampleOf(search.feasible),
    byNomination: search.byNomination,
    message: search.failure?.message ?? null,
    /** A refusal of the whole pod. */
    outright: filters.outright[0]?.cause ?? null,
    /** Largest first. */
    refusals: grouped(refused),
    bottleneck: bottleneckOf(cluster, pod, refused),
    spread: spreadTablesOf(cluster, pod, scores?.rows[0]?.node ?? search.feasible[0]?.name ?? null),
    scores,
    ha: figures ? shortened(figures) : null,
  };
}

/** One scheduling attempt, as plain data of a bounded size. */
export type AttemptReport = ReturnType<typeof reportOn>;

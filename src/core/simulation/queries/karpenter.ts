import { catalogueOf } from '../../catalogue/catalogue.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { podByRef } from '../../cluster/ownership.ts';
import type { Pod } from '../../cluster/pod.ts';
import { nodeStory } from '../../karpenter/explain/nodeStory.ts';
import { podStory, type Difference } from '../../karpenter/explain/podStory.ts';
import { poolStory } from '../../karpenter/explain/poolStory.ts';
import { accountOf, type Account, type Step } from '../../karpenter/explain/steps.ts';
import { currentKey } from '../../karpenter/requirements/requirements.ts';
import type { SolveProblem } from '../../karpenter/solver/solve.ts';
import type { SolveId } from '../../karpenter/state.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import { findingsOf } from '../../scheduler/fit.ts';
import { withPodLifted } from '../moves.ts';
import type { QueryContext } from './context.ts';
import { replay } from './replay.ts';

/** A long solve is told this many steps at a time. */
const PAGE = 50;

/** What kube-scheduler makes of each domain of a spread; it does not count one that has no node for the pod. */
export interface SpreadComparison {
  readonly key: string;
  readonly rows: readonly {
    readonly domain: string;
    readonly count: number;
    readonly karpenter: 'chosen' | 'valid' | 'skewed';
    readonly scheduler: 'unknown' | 'valid' | 'skewed';
  }[];
  readonly moreDomains: number;
}

/** Karpenter renames an old label, while kube-scheduler reads the one that the pod names. */
const writtenKeys = ({ spec }: Pod, key: string): string[] =>
  spec.spread.map(({ topologyKey }) => topologyKey).filter((written) => currentKey(written) === key);

function comparisonsOf(cluster: Cluster, pod: Pod, { groups }: Step): SpreadComparison[] {
  const findings = findingsOf(cluster, pod);
  const schedulerOn = (key: string, domain: string) => {
    const keys = writtenKeys(pod, key);
    const inDomain = cluster.nodes.filter(({ node }) => keys.some((written) => node.labels.get(written) === domain));
    const verdicts = inDomain.map((info) => findings(info));
    const counted = verdicts.find((found) => !found.some(({ cause }) => cause.type === 'nodeAffinity'));
    if (!counted) return 'unknown';
    return counted.some(({ cause }) => cause.type === 'skew' && keys.includes(cause.key)) ? 'skewed' : 'valid';
  };
  return groups
    .filter(({ type, byHost }) => type === 'spread' && !byHost)
    .map(({ key, domains, moreDomains }) => ({
      key,
      moreDomains,
      rows: domains
        .filter(({ wanted }) => wanted)
        .map(({ name, count, valid, answered }) => ({
          domain: name,
          count,
          karpenter: answered ? 'chosen' : valid ? 'valid' : 'skewed',
          scheduler: schedulerOn(key, name),
        })),
    }));
}

/** A domain that lost its last node after the pod was placed is no disagreement, if kube-scheduler now objects too. */
function stillDiffers(cluster: Cluster, pod: Pod, difference: Difference): boolean {
  const info = cluster.node(pod.node);
  if (!info || difference.type !== 'unseenDomains') return true;
  const findings = withPodLifted(cluster, pod, (lifted) => findingsOf(cluster, lifted)(info));
  return !findings.some(({ cause }) => cause.type === 'skew' && currentKey(cause.key) === difference.key);
}

function karpenterStory({ simulation: { cluster, actors } }: QueryContext, { ref }: { ref: Ref }) {
  const context = actors.karpenter;
  if (!context) return null;
  const { kind, name } = parseRef(ref);
  const builtInPrices = cluster.objects.count('InstanceType') === 0 && {
    list: catalogueOf(cluster.settings).list.priceList,
  };
  const pool = kind === 'NodePool' && cluster.objects.get('NodePool', name);
  if (pool) return { ...poolStory(context, pool), builtInPrices };
  const node = kind === 'Node' && nodeStory(context, name);
  if (node) return { ...node, builtInPrices };
  const pod = cluster.objects.count('NodePool') > 0 && podByRef(cluster, ref);
  const story = pod && podStory(context, pod);
  if (!pod || !story) return null;
  const differences = story.differences.filter((difference) => stillDiffers(cluster, pod, difference));
  return {
    ...story,
    differences,
    builtInPrices,
    comparisons: story.step ? comparisonsOf(cluster, pod, story.step) : [],
  };
}

export interface SolveSteps {
  readonly total: number;
  /** The index of the step that was asked for, and of the first in `steps`. */
  readonly shown: number;
  readonly from: number;
  readonly steps: readonly Step[];
  readonly pods: number;
  readonly without: readonly string[];
  /** The node that each claim became, by its number less one; null if it never was launched. */
  readonly claimNames: readonly (string | null)[];
}

/** Replays a solve, and tells the steps around one: the step at `index`, or else the first for `pod`. */
function karpenterSolve(
  context: QueryContext,
  { solve, pod, index }: { solve: SolveId; pod: string | null; index: number | null },
): SolveSteps | null {
  const observe = () => ({
    found: null as { account: Account; shown: number; from: number; without: readonly string[] } | null,
    solving(problem: SolveProblem, { number }: SolveId) {
      if (number !== solve.number) return;
      const shown = index ?? Math.max(0, accountOf(problem, () => false).turns.indexOf(pod ?? ''));
      const from = shown - (shown % PAGE);
      const account = accountOf(problem, (_, at) => at >= from && at < from + PAGE);
      this.found = { account, shown, from, without: problem.without };
    },
  });
  const about = `${solve.number} ${pod} ${index}`;
  return replay(context, { program: 'karpenter', at: solve.at, about }, observe, ({ found }, { actors }) => {
    if (!found) return null;
    const { account, ...place } = found;
    const made = [...(actors.karpenter?.state.claims.values() ?? [])].filter(
      ({ order }) => order?.solve.number === solve.number,
    );
    const names = new Map(made.map(({ name, order }) => [order?.pods[0], name]));
    return {
      ...place,
      total: account.turns.length,
      steps: account.steps,
      pods: new Set(account.turns).size,
      claimNames: account.plan.drafts.map(({ pods }) => names.get(pods[0]?.key) ?? null),
    };
  });
}

export const karpenterQueries = { karpenterStory, karpenterSolve };

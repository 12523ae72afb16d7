import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import { failureAmong, type Failure } from './failure.ts';
import { Filters, respectingNominees, type NodeCheck } from './filters.ts';
import { extenderVerdict, tidbScheduler, type ExtenderVerdict } from './plugins/tidbScheduler.ts';
import { profileOf } from './profiles.ts';
import { enoughNodes, SearchOrder } from './sampling.ts';

/** The filtering half of a scheduling attempt. */
export interface Search {
  readonly feasible: readonly NodeInfo[];
  /** How many nodes were looked at. */
  readonly examined: number;
  /** Its nominated node would do, so no other was looked at. */
  readonly byNomination: boolean;
  readonly extender: ExtenderVerdict | null;
  /** Set when no node is feasible. */
  readonly failure: Failure | null;
}

/** Goes round `nodes` from `start`. The filters' order changes no answer, so the last to refuse is asked first. */
export function sample(filters: NodeCheck[], nodes: readonly NodeInfo[], start: number, enough: number) {
  const feasible = nodes.slice(0, enough);
  const total = nodes.length;
  let found = 0;
  let examined = 0;
  for (let at = total > 0 ? start % total : 0; examined < total && found < enough; examined++) {
    const info = nodes[at]!;
    if (++at === total) at = 0;
    let passed = 0;
    while (passed < filters.length && filters[passed]!.refusal(info) === null) passed++;
    if (passed === filters.length) feasible[found++] = info;
    else if (passed > 0) [filters[0], filters[passed]] = [filters[passed]!, filters[0]!];
  }
  feasible.length = found;
  return { feasible, examined };
}

const failed = (failure: Failure, examined = 0): Search => ({
  feasible: [],
  examined,
  byNomination: false,
  extender: null,
  failure,
});

function afterExtender(cluster: Cluster, pod: Pod, nodes: readonly NodeInfo[], examined: number): Search {
  const extender = extenderVerdict(cluster, pod, nodes);
  const failure = extender?.passed.length === 0 ? { message: extender.message, plugins: [tidbScheduler.name] } : null;
  return { feasible: extender?.passed ?? nodes, examined, byNomination: false, extender, failure };
}

/** Looks for feasible nodes from place `start` in the search order until it has enough, or at every node if it is null. */
export function searchNodes(cluster: Cluster, pod: Pod, start: number | null): Search {
  const total = cluster.nodes.length;
  if (total === 0) return failed({ message: 'no nodes available to schedule pods', plugins: [] });
  const filters = new Filters(cluster, pod);
  const [outright] = filters.outright;
  if (outright)
    return failed({
      message: `0/${total} nodes are available: ${outright.reasons.join(', ')}.`,
      plugins: [outright.plugin],
    });

  const judge = respectingNominees(cluster, pod, filters);
  const nominated = cluster.node(pod.nominatedNode);
  if (start !== null && nominated && !judge.refusal(nominated)) {
    const search = afterExtender(cluster, pod, [nominated], 0);
    if (!search.failure) return { ...search, byNomination: true };
  }

  const candidates = filters.named
    ? [...filters.named].flatMap((name) => cluster.node(name) ?? [])
    : cluster.index(SearchOrder).nodes;
  // A pod that was refused before mostly is again, and then the one pass that its message needs is enough.
  const again = pod.unschedulable && failureAmong(cluster, judge, candidates);
  if (again) return failed(again, candidates.length);
  const enough = start === null ? total : enoughNodes(profileOf(cluster, pod), candidates.length);
  const { feasible, examined } = sample(
    judge === filters ? [...filters.nodeFilters] : [judge],
    candidates,
    start ?? 0,
    enough,
  );
  if (feasible.length > 0) return afterExtender(cluster, pod, feasible, examined);
  return failed(failureAmong(cluster, judge, candidates) as Failure, candidates.length);
}

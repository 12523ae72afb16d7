import type { Cluster } from '../cluster/cluster.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import { compareText } from '../kube/order.ts';
import type { NodeCheck } from './filters.ts';
import { NOT_NAMED } from './plugins/nodeAffinity.ts';
import type { Refusal } from './verdict.ts';

/** Why a pod fits nowhere. */
export interface Failure {
  /** The FailedScheduling text, up to the end of its filter sentence. */
  readonly message: string;
  readonly plugins: readonly string[];
}

/** How many nodes give each refusal. There are few distinct ones, and short lists are faster than a map. */
interface Refusals {
  readonly kinds: Refusal[];
  readonly counts: number[];
}

/** Null as soon as a node fits. */
function refusalsOf(check: NodeCheck, candidates: readonly NodeInfo[]): Refusals | null {
  const kinds: Refusal[] = [];
  const counts: number[] = [];
  for (let i = 0; i < candidates.length; i++) {
    const refusal = check.refusal(candidates[i]!);
    if (refusal === null) return null;
    let kind = 0;
    while (kind < kinds.length && kinds[kind] !== refusal) kind++;
    if (kind < kinds.length) counts[kind]!++;
    else [kinds[kind], counts[kind]] = [refusal, 1];
  }
  return { kinds, counts };
}

function worded({ nodes, settings }: Cluster, { kinds, counts }: Refusals): Failure {
  const byReason = new Map<string, number>();
  for (const [kind, { reasons }] of kinds.entries())
    for (const reason of reasons) byReason.set(reason, (byReason.get(reason) ?? 0) + counts[kind]!);
  if (!settings.behaviours.countsUnnamedNodes) byReason.delete(NOT_NAMED.reasons[0]!);
  const parts = [...byReason].map(([reason, count]) => `${count} ${reason}`).sort(compareText);
  const plugins = [...new Set(kinds.map(({ plugin }) => plugin))].sort(compareText);
  const message = `0/${nodes.length} nodes are available:${parts.length > 0 ? ` ${parts.join(', ')}.` : ''}`;
  return { message, plugins };
}

function areEqual(a: Refusals, b: Refusals): boolean {
  if (a.kinds.length !== b.kinds.length) return false;
  for (let i = 0; i < a.kinds.length; i++) if (a.counts[i] !== b.counts[i] || a.kinds[i] !== b.kinds[i]) return false;
  return true;
}

/** Pods that wait together are mostly refused in the same words. */
class RecentFailures {
  readonly list: { readonly refusals: Refusals; readonly failure: Failure }[] = [];
}

const FAILURES_KEPT = 48;

/** Null if one of the candidates fits. The other nodes are those that the pod does not name. */
export function failureAmong(cluster: Cluster, check: NodeCheck, candidates: readonly NodeInfo[]): Failure | null {
  const refusals = refusalsOf(check, candidates);
  if (!refusals) return null;
  if (candidates.length < cluster.nodes.length) {
    refusals.kinds.push(NOT_NAMED);
    refusals.counts.push(cluster.nodes.length - candidates.length);
  }
  const { list } = cluster.index(RecentFailures);
  for (const known of list) if (areEqual(known.refusals, refusals)) return known.failure;
  const failure = worded(cluster, refusals);
  if (list.unshift({ refusals, failure }) > FAILURES_KEPT) list.pop();
  return failure;
}

import type { CountedDaemon } from '../../cluster/daemons.ts';
import { isDaemon, type Pod } from '../../cluster/pod.ts';
import { compareNames } from '../../kube/order.ts';
import { selectsNode } from '../../kube/pod.ts';
import type { Context } from '../context.ts';
import { waitingPods, whyIgnored } from '../pods.ts';
import { untolerated } from '../requirements/podRequirements.ts';
import { claimConflict, withCurrentKeys } from '../requirements/requirements.ts';
import { Demands } from '../solver/demand.ts';
import { describeFailure } from '../solver/refusal.ts';
import { hasPreferences } from '../solver/relaxation.ts';
import { snapshotOf, type Snapshot } from '../solver/snapshot.ts';
import type { SolveId } from '../state.ts';
import { accountOf, type Step } from './steps.ts';
import type { TopologyGroupView } from './views.ts';
import { countedIn } from './daemonOverhead.ts';

/** The six ways in which Karpenter and kube-scheduler part. */
export type Difference =
  | { readonly type: 'neverBinds' | 'preferences' }
  | { readonly type: 'unseenDomains' | 'foreignDomains'; readonly key: string; readonly domains: readonly string[] }
  | { readonly type: 'hostMinimum'; readonly maxSkew: number }
  | { readonly type: 'oneDomain'; readonly key: string; readonly offered: string; readonly domains: readonly string[] };

export interface KarpenterPodStory {
  readonly type: 'pod';
  readonly pod: string;
  readonly ignored: string | null;
  /** For a Pending pod, how a solve would end for it now, and the real event's text if it fails. */
  readonly step: Step | null;
  readonly failure: string | null;
  readonly differences: readonly Difference[];
  /** For a Pending pod, the DaemonSets beside it in each pool that it may use. */
  readonly counted: readonly { readonly pool: string; readonly daemons: readonly CountedDaemon[] }[];
  readonly solve: SolveId | null;
}

const namesOf = (domains: TopologyGroupView['domains']) => domains.map(({ name }) => name).sort(compareNames);
const spreadsOf = ({ groups }: Step) => groups.filter(({ type }) => type === 'spread');

/** The pools that would take the pod at all. */
function usableTemplates({ cluster, templates, wellKnown }: Snapshot, pod: Pod) {
  const { strict } = cluster.index(Demands).of(pod);
  return templates.filter(
    ({ pool, requirements }) =>
      !untolerated(pod.spec.tolerations, pool.taints) && !claimConflict(requirements, strict, wellKnown),
  );
}

function whyStuck(snapshot: Snapshot, pod: Pod, { key, domains, min, byHost }: TopologyGroupView): Difference[] {
  if (byHost) return [];
  const open = new Set(usableTemplates(snapshot, pod).flatMap((template) => template.domains.get(key) ?? []));
  const foreign = domains.filter(({ name, count, wanted }) => wanted && count === min && !open.has(name));
  const valid = domains.filter(({ name, valid: fits, wanted }) => fits && wanted && open.has(name));
  if (valid.length === 0)
    return foreign.length > 0 && open.size > 0 ? [{ type: 'foreignDomains', key, domains: namesOf(foreign) }] : [];
  const offered = valid.find(({ answered }) => answered);
  const passedOver = valid.filter(({ count }) => offered && count > offered.count);
  return offered && passedOver.length > 0
    ? [{ type: 'oneDomain', key, offered: offered.name, domains: namesOf(passedOver) }]
    : [];
}

function pendingDifferences(snapshot: Snapshot, pod: Pod, first: Step, last: Step): Difference[] {
  const failed = last.outcome.type === 'failed';
  const byHost = spreadsOf(first).find((group) => group.byHost && group.domains.some(({ valid }) => !valid));
  const heeded = snapshot.cluster.settings.karpenter['preference-policy'] === 'Respect' && hasPreferences(pod.spec);
  return [
    ...(failed ? spreadsOf(last).flatMap((group) => whyStuck(snapshot, pod, group)) : []),
    ...(byHost ? [{ type: 'hostMinimum', maxSkew: byHost.maxSkew } as const] : []),
    ...(heeded ? [{ type: 'preferences' } as const] : []),
    ...(failed ? [] : [{ type: 'neverBinds' } as const]),
  ];
}

/** Where kube-scheduler has put a pod that Karpenter would not have put there. */
function placedDifferences({ cluster, stateNodesByName }: Snapshot, pod: Pod, step: Step): Difference[] {
  const eligible = cluster.nodes.filter(({ node }) => selectsNode(pod.spec, node));
  return spreadsOf(step).flatMap(({ key, domains, byHost, maxSkew }): Difference[] => {
    const own = stateNodesByName.get(pod.node ?? '')?.labels.get(key);
    if (!domains.some(({ name, valid }) => name === own && !valid)) return [];
    if (byHost) return [{ type: 'hostMinimum', maxSkew }];
    const seen = new Set(eligible.map(({ node }) => withCurrentKeys(node.labels).get(key)));
    const unseen = domains.filter(({ name, wanted }) => wanted && !seen.has(name));
    return unseen.length > 0 ? [{ type: 'unseenDomains', key, domains: namesOf(unseen) }] : [];
  });
}

export function podStory(context: Context, pod: Pod): KarpenterPodStory | null {
  if (isDaemon(pod) || pod.deletedAt !== null) return null;
  const solve = context.state.solveOfPod.get(pod.key) ?? null;
  const story: KarpenterPodStory = {
    type: 'pod',
    pod: pod.key,
    ignored: null,
    step: null,
    failure: null,
    differences: [],
    counted: [],
    solve,
  };
  if (pod.node !== null && pod.spec.spread.length === 0) return story;
  const pods = pod.node === null ? waitingPods(context) : [pod];
  if (!pods.includes(pod)) {
    const otherwise = pod.nominatedNode
      ? `kube-scheduler is preempting for it on ${pod.nominatedNode}`
      : 'kube-scheduler has not marked it unschedulable';
    return { ...story, ignored: whyIgnored(context.cluster, pod) ?? otherwise };
  }
  const snapshot = snapshotOf(context);
  const { steps, fullSteps, failures } = accountOf({ snapshot, pods, without: [] }, (key) => key === pod.key);
  const [first, last] = [fullSteps[0], fullSteps.at(-1)];
  if (!first || !last) return story;
  if (pod.node !== null) return { ...story, differences: placedDifferences(snapshot, pod, first) };
  const refusals = failures.get(pod);
  const failure = refusals ? `Failed to schedule pod, ${describeFailure(refusals)}` : null;
  const counted = usableTemplates(snapshot, pod).map((template) => ({
    pool: template.pool.name,
    daemons: countedIn(template),
  }));
  const differences = pendingDifferences(snapshot, pod, first, last);
  return { ...story, counted, step: steps.at(-1) ?? null, failure, differences };
}

import { CAPACITY_TYPE, INSTANCE_TYPE, ZONE } from '../../kube/labels.ts';
import type { Millis } from '../../kube/time.ts';
import type { Context } from '../context.ts';
import { allowanceOf } from '../disruption/budgets.ts';
import { candidatesOf, podBlocker, type Blocker, type Candidate } from '../disruption/candidates.ts';
import { consolidate, savingOf, type Objection } from '../disruption/consolidation.ts';
import { trialInputsOf } from '../disruption/loop.ts';
import { exemptionOf, type Exemption } from '../disruption/standing.ts';
import { describeRequirement } from '../requirements/requirement.ts';
import { hasPreferences, withoutPreferences } from '../solver/relaxation.ts';
import type { DeletionCause, Claim } from '../state.ts';
import { isPinned } from '../pods.ts';
import { nodeOverhead } from './daemonOverhead.ts';
import { shapeView, type ShapeView } from './views.ts';

/** What consolidating this node alone would come to now, whatever holds it back. */
export type Trial =
  | {
      readonly type: 'possible';
      readonly replacement: ShapeView | null;
      readonly saving: number;
      /** `node` is null for the replacement. */
      readonly moves: readonly { readonly pod: string; readonly node: string | null }[];
    }
  | {
      readonly type: 'impossible';
      readonly why: Objection['why'];
      readonly message: string;
      /** It would be possible if its pods had no preferences. */
      readonly byPreference: boolean;
    };

export type NodeState =
  | {
      readonly type: 'planned';
      readonly launched: string | null;
      readonly requirements: readonly string[];
      readonly types: number;
    }
  | {
      readonly type: 'leaving';
      readonly cause: DeletionCause;
      readonly draining: boolean;
      readonly replacements: readonly string[];
      /** What holds up its drain, and whether Karpenter therefore launches nothing for that pod. */
      readonly holder: Blocker | null;
      readonly isPinned: boolean;
      readonly forcedAt: Millis | null;
    }
  | {
      readonly type: 'validating';
      readonly until: Millis;
      readonly nodes: readonly string[];
      readonly replacement: string | null;
      readonly saving: number;
    }
  | {
      readonly type: 'standing';
      readonly blocker: Blocker | null;
      readonly exemption: Exemption | null;
      readonly settlesAt: Millis | null;
      readonly overBudget: boolean;
      readonly drifted: boolean;
      readonly trial: Trial;
    };

function trialOf(context: Context, candidate: Candidate): Trial {
  if (candidate.pods.length === 0)
    return { type: 'possible', replacement: null, saving: candidate.price ?? 0, moves: [] };
  const inputs = trialInputsOf(context);
  const result = consolidate(inputs, [candidate]);
  if ('why' in result) {
    const pods = candidate.pods.map((pod) => ({ ...pod, spec: withoutPreferences(pod.spec) }));
    const byPreference =
      candidate.pods.some(({ spec }) => hasPreferences(spec)) &&
      !('why' in consolidate(inputs, [{ ...candidate, pods }]));
    return { type: 'impossible', why: result.why, message: result.message(), byPreference };
  }
  const { replacements, plan } = result;
  const targets = new Map([...plan.nominations].flatMap(([node, pods]) => pods.map((pod) => [pod, node] as const)));
  return {
    type: 'possible',
    replacement: replacements[0] ? shapeView(replacements[0].shape) : null,
    saving: savingOf([candidate], replacements),
    moves: candidate.pods.map((pod) => ({ pod: pod.key, node: targets.get(pod) ?? null })),
  };
}

function stateOf(
  context: Context,
  { name, joined, order, launch, leaving, driftedSince, status }: Claim,
): NodeState | null {
  const { cluster, state } = context;
  if (!joined && order) {
    const launched = launch && [INSTANCE_TYPE, CAPACITY_TYPE, ZONE].map((key) => launch.labels.get(key)).join(', ');
    const requirements = [...order.requirements].map(([key, requirement]) => describeRequirement(key, requirement));
    return { type: 'planned', launched, requirements, types: order.instanceTypes.length };
  }
  if (leaving) {
    const replacements = state.replacements.find(({ nodes }) => nodes.includes(name))?.claims ?? [];
    const pod = cluster.pods.get(status?.pod ?? '');
    return {
      type: 'leaving',
      cause: leaving.cause,
      draining: leaving.drainingSince !== null,
      replacements,
      holder: pod ? podBlocker(context, pod) : null,
      isPinned: pod !== undefined && isPinned(cluster, pod),
      forcedAt: status?.until ?? null,
    };
  }
  if (state.loop.validating?.command.nodes.includes(name)) {
    const { until, command } = state.loop.validating;
    const replacement = command.replacements[0]?.instanceTypes[0] ?? null;
    return { type: 'validating', until, nodes: command.nodes, replacement, saving: command.savingPerHour };
  }
  const candidate = candidatesOf(context).find((each) => each.name === name);
  if (!candidate) return null;
  const { blocker, settledAt, pool, pods } = candidate;
  const drifted = driftedSince !== null;
  return {
    type: 'standing',
    blocker,
    exemption: exemptionOf(candidate),
    settlesAt: settledAt > cluster.now ? settledAt : null,
    overBudget:
      allowanceOf(context, pool, drifted ? 'Drifted' : pods.length > 0 ? 'Underutilized' : 'Empty').left === 0,
    drifted,
    trial: trialOf(context, candidate),
  };
}

export function nodeStory(context: Context, name: string) {
  const claim = context.state.claims.get(name);
  const state = claim && stateOf(context, claim);
  if (!state) return null;
  const info = context.cluster.node(name);
  return {
    type: 'node' as const,
    pool: claim.pool,
    state,
    price: context.cloud.pricePerHour(name),
    overhead: info ? nodeOverhead(context, info) : null,
    expiresAt: claim.createdAt + claim.expireAfter,
    solve: claim.order?.solve ?? null,
    /** The pod that opened its claim. */
    firstPod: claim.order?.pods[0] ?? null,
  };
}

export type NodeStory = NonNullable<ReturnType<typeof nodeStory>>;

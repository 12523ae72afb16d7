import { isTerminating } from '../../cluster/pod.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import { NEVER, type Millis } from '../../kube/time.ts';
import type { ControllerContext } from '../context.ts';
import { finishesAt } from '../workloads/job.ts';
import { delayOf, type Delay } from './delays.ts';
import { drainProgress, nodeTrouble, type DrainProgress, type NodeTrouble } from './nodeTrouble.ts';
import { progressOf, refusalOf, type WorkloadProgress } from './progress.ts';

/** A few words for the board. With `until`, a countdown follows them. */
export interface TimerLabel {
  readonly label: string;
  readonly until: Millis | null;
  /** The label begins with the node's health, so the board need not say that again. */
  readonly namesHealth?: true;
  /** A start that takes minutes, and not the usual seconds. */
  readonly slow?: true;
}

export interface WorkloadStatus {
  readonly text: string;
  readonly stuck: boolean;
  /** It wants pods that the API server does not take. */
  readonly refused?: true;
}

const timer = (label: string, until: Millis = NEVER): TimerLabel => ({ label, until: until === NEVER ? null : until });

function troubleTimer({ condition, markedAt, taintTurn, nextEviction, backAt }: NodeTrouble): TimerLabel {
  const state = condition === 'Ready' ? 'Silent' : condition === 'Unknown' ? 'Unreachable' : 'Not Ready';
  const health = (wait: string, until?: Millis): TimerLabel => ({ ...timer(state + wait, until), namesHealth: true });
  const next = condition === 'Ready' ? markedAt : (taintTurn?.at ?? nextEviction);
  if (backAt <= next && backAt !== NEVER) return health(': back in', backAt);
  if (condition === 'Ready') return health(': marked unreachable in', markedAt);
  if (taintTurn?.halted) return health(': evictions halted');
  if (taintTurn) return health(': tainted in', next);
  return next === NEVER ? health('') : timer('Pods evicted in', next);
}

function drainTimer({ blocked, failed }: DrainProgress): TimerLabel {
  if (failed) return timer('Drain failed: a pod has two budgets');
  const { pod, budgets: [budget] = [] } = blocked[0] ?? {};
  return timer(budget ? `Drain blocked by budget ${budget.name}, for ${parseRef(`Pod/${pod}`).name}` : 'Draining');
}

export function nodeTimer(context: ControllerContext, name: string): TimerLabel | null {
  const info = context.cluster.node(name);
  const trouble = info && nodeTrouble(context, info);
  if (trouble) return troubleTimer(trouble);
  const drain = drainProgress(context, name);
  return drain && drainTimer(drain);
}

const DELAY_LABELS: Partial<Record<Delay['cause'], string>> = {
  nodeMissing: 'Its node is missing: removed in',
  starting: 'Ready in',
  crashing: 'Crash-looping',
  terminating: 'Gone in',
  stuckTerminating: 'Stuck Terminating',
};

export function podTimer(context: ControllerContext, key: string): TimerLabel | null {
  const pod = context.cluster.pods.get(key);
  if (!pod) return null;
  const evictedAt = isTerminating(pod) ? undefined : context.state.evictions.get(key);
  if (evictedAt !== undefined) return timer('Evicted in', evictedAt);
  const delay = delayOf(context, pod, 0);
  if (delay?.disk?.nodeAnswers === false && delay.until !== NEVER)
    return { ...timer('Its disk is detached by force in', delay.until), slow: true };
  if (delay?.disk)
    return timer(delay.until === NEVER ? `Its disk is on ${delay.disk.node}` : 'Its disk is free in', delay.until);
  const label = delay && DELAY_LABELS[delay.cause];
  if (label) return timer(label, delay.until);
  const doneAt = !delay && pod.owner?.kind === 'Job' ? finishesAt(pod) : NEVER;
  return doneAt !== NEVER && doneAt > context.cluster.now ? timer('Done in', doneAt) : null;
}

/** The symptom alone: the cause and the cure are the why panel's to tell. */
function progressText(progress: WorkloadProgress): string | null {
  const rolling = progress.stuck ? 'Rollout stuck' : 'Rolling out';
  switch (progress.type) {
    case 'rollout':
      return `${progress.paused ? 'Paused' : rolling}: ${progress.updated} of ${progress.replicas} new`;
    case 'custom':
      return `${rolling}: ${progress.updated} of ${progress.replicas} new`;
    case 'daemonSet':
      return `${rolling}: ${progress.updated} of ${progress.nodes} new`;
    case 'statefulSet': {
      const { replicas, missing, outdated, delay, holdsBack, stuck } = progress;
      if (outdated > 0) return `${rolling}: ${replicas - missing - outdated} of ${replicas} new`;
      return delay && (holdsBack || stuck) ? `Waiting for ${parseRef(`Pod/${delay.pod}`).name}` : null;
    }
    case 'job':
      if (progress.outcome) return progress.stuck ? 'Failed' : 'Complete';
      return progress.suspended ? 'Suspended' : `${progress.succeeded} of ${progress.completions ?? 1} done`;
  }
}

export function workloadStatus(context: ControllerContext, ref: Ref): WorkloadStatus | null {
  const refusal = refusalOf(context, ref);
  if (refusal)
    return { text: refusal.charge ? 'New pods are over quota' : 'Pods cannot be created', stuck: true, refused: true };
  const progress = progressOf(context, ref);
  const text = progress && progressText(progress);
  return text ? { text, stuck: progress.stuck } : null;
}

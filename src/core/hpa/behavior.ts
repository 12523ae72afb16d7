import type { Behavior, Direction, HorizontalPodAutoscaler, ScalingPolicy, ScalingRules } from '../kube/scalers.ts';
import type { Millis } from '../kube/time.ts';

interface Rescale {
  readonly at: Millis;
  readonly pods: number;
}

/** What the controller remembers of one autoscaler. */
export interface ScalingHistory extends Readonly<Record<Direction, Rescale[]>> {
  /** When each count was last recommended. */
  readonly recommendations: Map<number, Millis>;
}

/** Something that kept a sync from the count that the metrics asked for, and the count that it allowed. */
export type Restraint = { readonly replicas: number } & (
  | { readonly by: 'window'; readonly direction: Direction; readonly window: Millis; readonly until: Millis }
  | { readonly by: 'policy'; readonly direction: Direction; readonly policy: ScalingPolicy; readonly from: number }
  | { readonly by: 'disabled'; readonly direction: Direction }
  /** With no `behavior`, one sync at most doubles the count, or takes it to 4. */
  | { readonly by: 'doubling' | 'minReplicas' | 'maxReplicas' }
);

export interface Moment {
  readonly now: Millis;
  readonly replicas: number;
  /** The controller's flag. */
  readonly downscaleWindow: Millis;
}

const windowsOf = (behavior: Behavior | null, downscaleWindow: Millis): Record<Direction, Millis> => ({
  scaleUp: behavior?.scaleUp.window ?? 0,
  scaleDown: behavior?.scaleDown.window ?? downscaleWindow,
});

export const longestPeriod = ({ policies }: ScalingRules): Millis => Math.max(...policies.map(({ period }) => period));

/**
 * A rise goes only to the lowest count that was recommended within its window, and a fall only to the highest. With no
 * `behavior`, the highest always counts, even when that is a rise. Real syncs come a moment late, so what is exactly
 * one window old is out.
 */
function stabilize(behavior: Behavior | null, history: ScalingHistory, wanted: number, moment: Moment) {
  const { now, replicas } = moment;
  const direction = behavior && wanted > replicas ? 'scaleUp' : 'scaleDown';
  const window = windowsOf(behavior, moment.downscaleWindow)[direction];
  let [held, since] = [wanted, now];
  for (const [count, at] of history.recommendations)
    if (at > now - window && (direction === 'scaleUp' ? count < held : count > held)) [held, since] = [count, at];
  if (behavior) held = direction === 'scaleUp' ? Math.max(held, replicas) : Math.min(held, replicas);
  return held === wanted ? null : ({ by: 'window', direction, window, until: since + window, replicas: held } as const);
}

function rateLimit(rules: ScalingRules, direction: Direction, history: ScalingHistory, moment: Moment): Restraint {
  const { now, replicas } = moment;
  if (rules.selectPolicy === 'Disabled') return { by: 'disabled', direction, replicas };
  const sign = direction === 'scaleUp' ? 1 : -1;
  const limits = rules.policies.map((policy) => {
    const changed = (rescales: readonly Rescale[]) =>
      rescales.reduce((sum, { at, pods }) => sum + (at > now - policy.period ? pods : 0), 0);
    const from = replicas - changed(history.scaleUp) + changed(history.scaleDown);
    const reach =
      policy.type === 'Pods'
        ? from + sign * policy.value
        : (sign > 0 ? Math.ceil : Math.trunc)(from * (1 + (sign * policy.value) / 100));
    return {
      by: 'policy',
      direction,
      policy,
      from,
      replicas: (sign > 0 ? Math.max : Math.min)(reach, replicas),
    } as const;
  });
  const preference = rules.selectPolicy === 'Max' ? sign : -sign;
  return limits.reduce((best, limit) => ((limit.replicas - best.replicas) * preference > 0 ? limit : best));
}

/** What holds the wanted count back, in the order applied. The last one's count is the result. */
export function restrain(
  { behavior, minReplicas, maxReplicas }: HorizontalPodAutoscaler,
  history: ScalingHistory,
  wanted: number,
  moment: Moment,
): Restraint[] {
  const window = stabilize(behavior, history, wanted, moment);
  const restraints: Restraint[] = window ? [window] : [];
  const stable = window?.replicas ?? wanted;
  if (stable === moment.replicas) return restraints;
  const rising = stable > moment.replicas;
  const direction = rising ? 'scaleUp' : 'scaleDown';
  const bound: Restraint = rising
    ? { by: 'maxReplicas', replicas: maxReplicas }
    : { by: 'minReplicas', replicas: minReplicas };
  const doubling: Restraint = { by: 'doubling', replicas: Math.max(2 * moment.replicas, 4) };
  const rate = behavior ? rateLimit(behavior[direction], direction, history, moment) : rising ? doubling : bound;
  const stopsShortOf = ({ replicas }: Restraint, count: number) => (rising ? replicas < count : replicas > count);
  const tightest = stopsShortOf(rate, bound.replicas) ? rate : bound;
  return stopsShortOf(tightest, stable) ? [...restraints, tightest] : restraints;
}

export function recordRecommendation(
  behavior: Behavior | null,
  history: ScalingHistory,
  count: number,
  moment: Moment,
) {
  const { scaleUp, scaleDown } = windowsOf(behavior, moment.downscaleWindow);
  for (const [earlier, at] of history.recommendations)
    if (at <= moment.now - Math.max(scaleUp, scaleDown)) history.recommendations.delete(earlier);
  history.recommendations.set(count, moment.now);
}

/** Overwrites a rescale that is older than its own direction's longest period, even if the other direction still counts it. */
export function recordRescale(behavior: Behavior, history: ScalingHistory, to: number, { now, replicas }: Moment) {
  const direction = to > replicas ? 'scaleUp' : 'scaleDown';
  const rescales = history[direction];
  const spent = rescales.findLastIndex(({ at }) => at <= now - longestPeriod(behavior[direction]));
  rescales[spent < 0 ? rescales.length : spent] = { at: now, pods: Math.abs(to - replicas) };
}

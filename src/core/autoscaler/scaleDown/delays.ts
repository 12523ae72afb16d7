import type { Millis } from '../../kube/time.ts';
import type { AutoscalingContext } from '../context.ts';
import type { DelayKind } from '../state.ts';

type FlagsAndState = Pick<AutoscalingContext, 'flags' | 'state'>;

export interface ScaleDownDelay {
  readonly kind: DelayKind;
  readonly until: Millis;
}

const scopeOf = ({ flags }: FlagsAndState, group: string) => (flags['scale-down-delay-type-local'] ? group : '');

export function startDelay(context: AutoscalingContext, group: string, kind: DelayKind): void {
  const { delays } = context.state;
  const scope = scopeOf(context, group);
  delays.set(scope, { ...delays.get(scope), [kind]: context.clock.now });
}

/** Of the delays that concern a group, the one that ends last. It may be over. */
export function lastDelay(context: FlagsAndState, group: string): ScaleDownDelay | null {
  const starts = context.state.delays.get(scopeOf(context, group));
  let last: ScaleDownDelay | null = null;
  for (const kind of ['add', 'delete', 'failure'] as const) {
    const start = starts?.[kind];
    if (start === undefined) continue;
    const until = start + context.flags[`scale-down-delay-after-${kind}`];
    if (!last || until > last.until) last = { kind, until };
  }
  return last;
}

import type { Node } from '../../kube/node.ts';
import type { Millis } from '../../kube/time.ts';
import { backoffEnd } from '../backoff.ts';
import type { Group, Loop } from '../context.ts';
import { isBackedOff, tooManyUnready, unexplainedNodes } from '../health.ts';
import { roomByResource, type ResourceRoom, type Totals } from '../limits.ts';
import { possibleTemplates } from '../templates.ts';

/** Why a group cannot grow at all now. */
export type Skip =
  | { readonly type: 'unhealthy'; readonly notReady: number }
  | { readonly type: 'backoff'; readonly until: Millis; readonly errorCode: string | null }
  | { readonly type: 'maxSize'; readonly maxSize: number }
  | { readonly type: 'quota'; readonly exceeded: readonly ResourceRoom[] };

export function skipOf(loop: Loop, group: Group, totals: Totals): Skip | null {
  const { backoff } = group.memory;
  const notReady = unexplainedNodes(group);
  if (tooManyUnready(loop.flags, notReady, group.nodes.length)) return { type: 'unhealthy', notReady };
  if (backoff && isBackedOff(loop, group))
    return { type: 'backoff', until: backoffEnd(backoff), errorCode: backoff.error?.errorCode ?? null };
  if (group.target >= group.maxSize) return { type: 'maxSize', maxSize: group.maxSize };

  const exceededBy = (node: Node) => roomByResource(loop, totals, node).filter(({ room }) => room === 0);
  const [template, ...others] = possibleTemplates(loop, group);
  const exceeded = exceededBy(template);
  if (exceeded.length === 0) return null;
  if (others.some((other) => exceededBy(other).length === 0)) loop.clock.needNextLoop();
  return { type: 'quota', exceeded };
}

/** As the NotTriggerScaleUp event has it. */
export function skipMessage(skip: Skip): string {
  switch (skip.type) {
    case 'unhealthy':
      return 'not ready for scale-up';
    case 'backoff':
      return 'in backoff after failed scale-up';
    case 'maxSize':
      return 'max node group size reached';
    case 'quota':
      return `exceeded quota: "cluster-wide", resources: ${skip.exceeded.map(({ resource }) => resource).join(', ')}`;
  }
}

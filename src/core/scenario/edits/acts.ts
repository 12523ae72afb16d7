import { parseRef, type IntOrPercent } from '../../kube/meta.ts';
import type { Action } from '../../kube/scenario.ts';
import { formatDuration, NEVER, type Millis } from '../../kube/time.ts';
import { addEvent, eventsOf, timeOf, updateEvent } from './events.ts';
import { findObject, patchObject } from './objects.ts';
import { mapValues, sameValue, textAt, valueAt, type Written } from '../../kube/written.ts';

type Act = Exclude<Action, { type: 'apply' }>;

function shortRef(ref: string): string {
  const { kind, namespace, name } = parseRef(ref);
  return namespace === 'default' ? `${kind}/${name}` : ref;
}

function fieldsOf(action: Act): Written {
  const span = (lasts: Millis) => (lasts === NEVER ? null : formatDuration(lasts));
  switch (action.type) {
    case 'scale':
      return { workload: shortRef(action.workload), replicas: action.replicas };
    case 'restart':
      return { workload: shortRef(action.workload) };
    case 'delete':
      return { object: shortRef(action.object) };
    case 'movePod':
      return { pod: shortRef(`Pod/${action.pod}`), node: action.node };
    case 'moveNode':
      return { node: action.node, zone: action.zone };
    case 'outage': {
      const { zone, node, lasts, launches } = action;
      return { zone, node, for: span(lasts), launches: launches === 'stockout' ? null : launches };
    }
    case 'cloudFault': {
      const { lasts, ...fault } = action.fault;
      return { ...fault, for: span(lasts) };
    }
    case 'replaceNodes':
    case 'retireNodes': {
      const { nodeGroup, maxSurge, maxUnavailable, drainTimeout, onTimeout } = action;
      const share = (amount?: IntOrPercent) => (amount?.percent ? `${amount.value}%` : amount?.value);
      const timeout = drainTimeout === undefined ? null : span(drainTimeout);
      return {
        nodeGroup,
        maxSurge: share(maxSurge),
        maxUnavailable: share(maxUnavailable),
        drainTimeout: timeout,
        onTimeout,
      };
    }
    case 'cordon':
    case 'uncordon':
    case 'drain':
    case 'interrupt':
      return 'node' in action ? { node: action.node } : { selector: action.selector.id };
  }
}

export const eventOf = (action: Act, at: Millis) =>
  mapValues({ at: formatDuration(at), [action.type]: fieldsOf(action) }, (value) => value ?? undefined) as Written;

/** The field that names the thing, for the actions of which only the last at an instant counts. */
const SUBJECTS = new Map([
  ['scale', 'workload'],
  ['movePod', 'pod'],
  ['moveNode', 'node'],
]);

/** The event that this one supersedes, or -1. Later events of the instant may rest on an earlier one, so it then stays. */
function supersededBy(event: Written, type: Act['type'], events: readonly Written[]): number {
  const subject = [type, SUBJECTS.get(type) ?? ''];
  const isSame = (other: Written) =>
    SUBJECTS.has(type)
      ? textAt(other, subject) === textAt(event, subject)
      : type !== 'delete' && sameValue(other[type], event[type]);
  const last = events.findLastIndex(
    (other) => timeOf(other) === timeOf(event) && (isSame(other) || !(type === 'scale' && other.scale)),
  );
  return events[last] && isSame(events[last]) ? last : -1;
}

/**
 * A scale at time 0 changes the written replicas, unless an event of that instant would overrule it or rests on the pods
 * as they are. A move is always an event: written into its object, it would come before the first pods are placed.
 */
export function act(text: string, action: Act, at: Millis): string {
  const [event, events] = [eventOf(action, at), eventsOf(text)];
  const superseded = supersededBy(event, action.type, events);
  if (superseded >= 0) return updateEvent(text, superseded, (old) => ({ ...event, at: old.at }));
  if (action.type !== 'scale' || at > 0) return addEvent(text, event);
  // An operator's resource has no template, and keeps its count in a field of its own.
  if (!valueAt(findObject(text, action.workload), ['spec', 'template'])) return addEvent(text, event);
  const workloadOf = (other: Written) => textAt(other, ['scale', 'workload']);
  const comesFirst = (other: Written) => other.movePod ?? other.moveNode ?? workloadOf(other) === workloadOf(event);
  return events.some((other) => timeOf(other) === 0 && comesFirst(other))
    ? addEvent(text, event)
    : patchObject(text, action.workload, [{ path: ['spec', 'replicas'], value: action.replicas }]);
}

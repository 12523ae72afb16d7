import { distance } from 'fastest-levenshtein';
import * as z from 'zod/mini';
import { refOf } from '../../kube/meta.ts';
import { FAULT_KINDS, type Action, type ScenarioEvent } from '../../kube/scenario.ts';
import { kindSpelt } from '../../kube/spellings.ts';
import { NEVER } from '../../kube/time.ts';
import { WORKLOAD_KINDS } from '../../kube/workloads.ts';
import {
  count,
  duration,
  fields,
  filledText,
  into,
  intOrPercent,
  oneOf,
  optional,
  or,
  scalar,
} from '../schema/fields.ts';
import { kubectlSelector } from '../schema/selectors.ts';
import { didYouMean } from '../suggest.ts';
import { isMapping, stringAt, type Written } from '../../kube/written.ts';
import { isSimulated, leavesReplicasOut, objectsFor } from '../convert/converters.ts';
import { shown } from '../values.ts';
import { capacityType, zone } from './capacity.ts';
import { KIND_NAMES, kindNamed } from './kinds.ts';
import { within, type Reading } from './reader.ts';

/** The kind of an operator's workload can be anything, short of a known kind or a misspelling of one. */
const mayBeCustom = (kind: string) =>
  /^[A-Z][A-Za-z\d]+$/.test(kind) && KIND_NAMES.every((known) => distance(known, kind) > (kind.length > 4 ? 2 : 1));

const reference = (kinds: readonly string[]) =>
  into(filledText, (text, fail) => {
    const [written = '', ...names] = text.split('/');
    const name = names.at(-1);
    if (!name || names.length > 2) return fail(`must be Kind/name or Kind/namespace/name, not ${shown(text)}`);
    const kind = kindSpelt(written, kinds) ?? (mayBeCustom(written) ? written : undefined);
    if (!kind) return fail(`must name one of ${kinds.join(', ')}, not ${shown(written)}.${didYouMean(written, kinds)}`);
    const namespace = (names.length === 2 && names[0]) || 'default';
    return refOf({ kind, namespace: !kindNamed(kind) || kindNamed(kind)?.namespaced ? namespace : '', name });
  });

export const node = into(filledText, (text) => text.replace(/^no(des?)?\//i, ''));
const pod = into(filledText, (text) => text.replace(/^(Pod|pods?)\//, '').replace(/^(?!.*\/)/, 'default/'));
export const workload = reference(WORKLOAD_KINDS);
const faultKind = oneOf(...FAULT_KINDS);

const onNodes = (type: 'cordon' | 'uncordon' | 'drain') =>
  into(fields({ node: optional(node), selector: optional(kubectlSelector) }), ({ node, selector }, fail): Action => {
    if (node !== undefined && !selector) return { type, node };
    return selector && node === undefined ? { type, selector } : fail('needs either a node or a selector');
  });

const replacementFields = {
  nodeGroup: into(filledText, (text) => text.replace(/^NodeGroup\//, '')),
  maxUnavailable: optional(intOrPercent(100)),
  drainTimeout: optional(duration),
  onTimeout: optional(oneOf('stop', 'force', 'skip')),
};

const ACTIONS = {
  scale: into(fields({ workload, replicas: count }), (read, fail): Action => {
    if (read.workload.startsWith('DaemonSet/')) fail('cannot be a DaemonSet, which has one pod a node', 'workload');
    return { type: 'scale', ...read };
  }),
  restart: into(fields({ workload }), (read): Action => ({ type: 'restart', ...read })),
  apply: scalar({ type: 'object' }, (value, fail) =>
    isMapping(value) ? ({ type: 'apply', written: value } as const) : fail('must be one whole object'),
  ),
  delete: into(fields({ object: reference(KIND_NAMES) }), (read): Action => ({ type: 'delete', ...read })),
  cordon: onNodes('cordon'),
  uncordon: onNodes('uncordon'),
  drain: onNodes('drain'),
  replaceNodes: into(fields({ ...replacementFields, maxSurge: optional(intOrPercent()) }), (read, fail): Action => {
    if (read.maxSurge?.value === 0 && !read.maxUnavailable?.value)
      fail('must be above 0 when maxSurge is 0', 'maxUnavailable');
    return { type: 'replaceNodes', ...read };
  }),
  retireNodes: into(fields(replacementFields), (read, fail): Action => {
    if (read.maxUnavailable?.value === 0) fail('must be above 0', 'maxUnavailable');
    return { type: 'retireNodes', ...read };
  }),
  interrupt: into(fields({ node }), (read): Action => ({ type: 'interrupt', ...read })),
  movePod: into(fields({ pod, node: optional(node) }), ({ pod, node = null }): Action => ({
    type: 'movePod',
    pod,
    node,
  })),
  moveNode: into(fields({ node, zone }), (read): Action => ({ type: 'moveNode', ...read })),
  outage: into(
    fields({
      zone: optional(zone),
      node: optional(node),
      for: optional(duration),
      launches: or(faultKind, 'stockout'),
    }),
    ({ zone = null, node = null, for: lasts = NEVER, launches }, fail): Action =>
      (zone === null) === (node === null)
        ? fail('needs either a zone or a node')
        : { type: 'outage', zone, node, lasts, launches },
  ),
  cloudFault: into(
    fields({
      kind: faultKind,
      nodeGroup: optional(filledText),
      zone: optional(zone),
      instanceType: optional(filledText),
      capacityType: optional(capacityType),
      for: optional(duration),
    }),
    ({ for: lasts = NEVER, ...fault }): Action => ({ type: 'cloudFault', fault: { ...fault, lasts } }),
  ),
} satisfies Record<Action['type'], unknown>;

export const event = into(
  fields({ at: duration, ...z.partial(z.object(ACTIONS)).shape }),
  ({ at, ...actions }, fail) => {
    const [action, second] = Object.values(actions).filter((each) => each !== undefined);
    return action && !second ? { at, action } : fail(`needs exactly one action: ${Object.keys(ACTIONS).join(', ')}`);
  },
);

/** One action for each object that it stands for. */
function applyOf(written: Written, reading: Reading): Action[] {
  if (!isSimulated(written))
    reading.fail(`must be a kind that is simulated, not ${shown(stringAt(written, ['kind']))}`, 'kind');
  return objectsFor(written, reading, []).map((object) => {
    const omitsReplicas = leavesReplicasOut(object, written);
    return { type: 'apply', object, ...(omitsReplicas && { omitsReplicas }) };
  });
}

const ENDS_AT_ONCE =
  'Deleting a NodeGroup ends its nodes at once, and ignores disruption budgets. retireNodes drains them first.';

export function eventsOf(events: readonly z.output<typeof event>[], reading: Reading): ScenarioEvent[] {
  return events
    .flatMap(({ at, action: read }, index) => {
      if ('written' in read)
        return applyOf(read.written, within(reading, index, 'apply')).map((action) => ({ at, index, action }));
      if (read.type === 'delete' && read.object.startsWith('NodeGroup/'))
        reading.warn('assumed', ENDS_AT_ONCE, index, 'delete');
      return [{ at, index, action: read }];
    })
    .sort((a, b) => a.at - b.at);
}

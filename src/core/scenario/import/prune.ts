import { LAST_APPLIED } from '../../kube/labels.ts';
import { PRESSURE_TAINTS } from '../../kube/taints.ts';
import { kindOf } from '../kinds/kinds.ts';
import { TRAITS } from '../schema/fields.ts';
import { structureOf, type AnySchema } from '../schema/review.ts';
import { isMapping, listAt, mappingAt, stringAt, valueAt, type Written } from '../../kube/written.ts';

function readPart(schema: AnySchema, value: unknown): unknown {
  const { innerType, in: input, element, shape } = structureOf(schema);
  const inner = innerType ?? input;
  if (inner) return readPart(inner, value);
  if (element && Array.isArray(value)) return value.map((item) => readPart(element, item));
  if (!shape || !isMapping(value)) return value;
  const { unread } = TRAITS.get(schema) ?? {};
  const kept: [string, unknown][] = [];
  for (const key of Object.keys(value)) {
    if (value[key] === undefined) continue;
    if (Object.hasOwn(shape, key)) kept.push([key, readPart(shape[key] as AnySchema, value[key])]);
    // A field that nobody has judged stays, and so does its warning.
    else if (unread && !unread.includes(key)) kept.push([key, value[key]]);
  }
  return Object.fromEntries(kept);
}

const without = (object: Written, ...keys: string[]): Written =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

function tidyMetadata(metadata: Written): Written {
  const annotations = without(mappingAt(metadata, ['annotations']), LAST_APPLIED);
  return {
    ...without(metadata, 'managedFields', 'annotations'),
    ...(Object.keys(annotations).length > 0 && { annotations }),
  };
}

const READ_CONDITIONS = new Set([
  'PodResizePending',
  'PodResizeInProgress',
  'Ready',
  'Complete',
  'Failed',
  'DisruptionAllowed',
  ...PRESSURE_TAINTS.keys(),
]);

/** A live object without the fields that we never read. It loads as the same object. */
export function prune(written: Written): Written {
  const { apiVersion, kind } = written;
  const schema = kind === 'TidbCluster' ? undefined : kindOf(written)?.schema;
  if (!schema) return { ...written, metadata: tidyMetadata(mappingAt(written, ['metadata'])) };
  const kept = readPart(schema, written) as Written;
  const spec: Record<string, unknown> = mappingAt(kept, ['spec']);
  const status: Record<string, unknown> = mappingAt(kept, ['status']);
  // Every field of a template counts towards whether a later manifest rolls out.
  if (spec.template) spec.template = mappingAt(written, ['spec']).template;
  if (spec.volumes)
    spec.volumes = listAt(spec, ['volumes']).filter((volume) => Object.keys(mappingAt(volume, [])).length > 1);
  // One image is enough to keep the warning that they are not simulated.
  if (status.images) status.images = listAt(status, ['images']).slice(0, 1);
  if (listAt(status, ['containerStatuses']).every((each) => !valueAt(each, ['restartCount'])))
    delete status.containerStatuses;
  if (status.conditions)
    status.conditions = listAt(status, ['conditions']).filter((condition) =>
      READ_CONDITIONS.has(stringAt(condition, ['type'])),
    );
  return { apiVersion, kind, ...kept, metadata: tidyMetadata(mappingAt(kept, ['metadata'])) };
}

import { kindOf } from '../kinds/kinds.ts';
import { structureOf, type AnySchema } from '../schema/review.ts';
import { isPlain, listAt, plainAt, textAt, type Plain } from '../values.ts';

function readPart(schema: AnySchema, value: unknown): unknown {
  const { innerType, in: input, element, shape } = structureOf(schema);
  const inner = innerType ?? input;
  if (inner) return readPart(inner, value);
  if (element && Array.isArray(value)) return value.map((item) => readPart(element, item));
  if (!shape || !isPlain(value)) return value;
  return Object.fromEntries(
    Object.entries(value).flatMap(([key, child]) =>
      Object.hasOwn(shape, key) && child !== undefined ? [[key, readPart(shape[key] as AnySchema, child)]] : [],
    ),
  );
}

const without = (object: Plain, ...keys: string[]): Plain =>
  Object.fromEntries(Object.entries(object).filter(([key]) => !keys.includes(key)));

function tidyMetadata(metadata: Plain): Plain {
  const annotations = without(plainAt(metadata, 'annotations'), 'kubectl.kubernetes.io/last-applied-configuration');
  return {
    ...without(metadata, 'managedFields', 'annotations'),
    ...(Object.keys(annotations).length > 0 && { annotations }),
  };
}

const READ_CONDITIONS = new Set(['Ready', 'Complete', 'Failed']);

/** A live object without the fields that we never read. It loads as the same object. */
export function prune(written: Plain): Plain {
  const { apiVersion, kind } = written;
  const schema = kind === 'TidbCluster' ? undefined : kindOf(written)?.schema;
  if (!schema) return { ...written, metadata: tidyMetadata(plainAt(written, 'metadata')) };
  const kept = readPart(schema, written) as Plain;
  const [spec, status] = [plainAt(kept, 'spec'), plainAt(kept, 'status')];
  // Every field of a template counts towards whether a later manifest rolls out.
  if (spec.template) spec.template = plainAt(written, 'spec').template;
  if (spec.volumes) spec.volumes = listAt(spec, 'volumes').filter((volume) => Object.keys(plainAt(volume)).length > 1);
  // One image is enough to keep the warning that they are not simulated.
  if (status.images) status.images = listAt(status, 'images').slice(0, 1);
  if (status.conditions)
    status.conditions = listAt(status, 'conditions').filter((condition) =>
      READ_CONDITIONS.has(textAt(condition, 'type')),
    );
  return { apiVersion, kind, ...kept, metadata: tidyMetadata(plainAt(kept, 'metadata')) };
}

import * as z from 'zod/mini';
import type { Flag } from '../kube/flags.ts';
import { formatDuration } from '../kube/time.ts';
import { instanceType, nodeGroup } from './kinds/capacity.ts';
import { scenario } from './kinds/scenario.ts';
import { DESCRIPTIONS } from './schema/descriptions.ts';
import { TRAITS } from './schema/fields.ts';
import { structureOf, type AnySchema } from './schema/review.ts';

export interface JsonSchema {
  readonly [keyword: string]: unknown;
  readonly description?: string;
  readonly default?: unknown;
  readonly enum?: readonly unknown[];
  readonly properties?: Readonly<Record<string, JsonSchema>>;
  readonly required?: readonly string[];
  readonly items?: JsonSchema;
  readonly anyOf?: readonly JsonSchema[];
  readonly oneOf?: readonly JsonSchema[];
}

function flagSchema({ type, fallback, meaning, choices }: Flag): JsonSchema {
  const described = { description: meaning, default: fallback };
  if (type === 'duration') return { ...described, type: 'string', default: formatDuration(fallback as number) };
  if (type === 'range') return { ...described, type: 'string', default: (fallback as readonly number[]).join(':') };
  if (type === 'list')
    return { ...described, type: ['string', 'array'], items: choices ? { enum: choices } : { type: 'string' } };
  return type === 'choice' ? { ...described, enum: choices ?? [] } : { ...described, type: [type, 'string'] };
}

const mapValues = <From, To>(object: Record<string, From>, change: (value: From, key: string) => To) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

const isRequired = (schema: AnySchema) => !z.safeParse(schema, undefined).success;

function schemaOf(schema: AnySchema, path: string): JsonSchema {
  const { json, flags, unread } = TRAITS.get(schema) ?? {};
  const { innerType, in: input, element, shape, defaultValue } = structureOf(schema);
  if (flags) return { type: 'object', properties: mapValues(flags, flagSchema) };
  if (json) return { ...json };
  const inner = innerType ?? input;
  const worthShowing = defaultValue !== undefined && defaultValue !== '' && typeof defaultValue !== 'object';
  if (inner) return { ...schemaOf(inner, path), ...(worthShowing && { default: defaultValue }) };
  if (element) return { type: 'array', items: schemaOf(element, path) };
  if (!shape) return {};
  const properties = mapValues(shape, (field, key) => {
    const description = DESCRIPTIONS.get(`${path}.${key}`) ?? DESCRIPTIONS.get(key);
    return { ...(description && { description }), ...schemaOf(field, `${path}.${key}`) };
  });
  return {
    type: 'object',
    properties,
    required: Object.keys(shape).filter((key) => isRequired(shape[key] as AnySchema)),
    ...(unread?.length === 0 && { additionalProperties: false }),
  };
}

/** A JSON Schema with one alternative in `oneOf` for each of Scenario, NodeGroup and InstanceType. */
export function scenarioJsonSchema(): JsonSchema {
  const kinds = Object.entries({ Scenario: scenario, NodeGroup: nodeGroup, InstanceType: instanceType });
  return {
    $schema: 'http://json-schema.org/draft-07/schema#',
    title: 'Skewlab',
    oneOf: kinds.map(([kind, { schema, versions }]) => {
      const { properties, required = [] } = schemaOf(schema, kind);
      return {
        title: kind,
        description: DESCRIPTIONS.get(kind),
        type: 'object',
        properties: { apiVersion: { enum: versions }, kind: { enum: [kind] }, ...properties },
        required: ['apiVersion', 'kind', ...required],
      };
    }),
  };
}

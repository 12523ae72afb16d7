import type { Completion } from '@codemirror/autocomplete';
import type { JsonSchema } from '../../core/scenario/jsonSchema.ts';

const TOKEN = /#.*|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'|([\w./-]+):(?=\s)|[{}[\],\n]/g;

/** The keys that lead to the end of a half-typed text, which no parser would accept. List items add no step. */
function placeAt(text: string): { keys: string[]; inValue: boolean } {
  let block: { key: string; column: number }[] = [];
  /** For each open bracket, the key whose value is being read. */
  const flow: (string | null)[] = [];
  let [lineStart, keyOnLine] = [0, false];
  const closeBlocksFrom = (column: number) => (block = block.filter((open) => open.column < column));
  for (const { 0: token, 1: key, index } of text.matchAll(TOKEN)) {
    if (token === '\n') [lineStart, keyOnLine] = [index + 1, false];
    else if (token === '{' || token === '[') {
      if (flow.length === 0 && !keyOnLine) closeBlocksFrom(index - lineStart);
      flow.push(null);
    } else if (token === '}' || token === ']') flow.pop();
    else if (flow.length > 0 && (key || token === ',')) flow[flow.length - 1] = key ?? null;
    else if (key && !keyOnLine) {
      closeBlocksFrom(index - lineStart).push({ key, column: index - lineStart });
      keyOnLine = true;
    }
  }
  if (flow.length === 0 && !keyOnLine) closeBlocksFrom(text.length - lineStart);
  const keys = [...block.map(({ key }) => key), ...flow.filter((key) => key !== null)];
  return { keys, inValue: flow.length > 0 ? flow.at(-1) !== null : keyOnLine };
}

const formsOf = (schema: JsonSchema): JsonSchema[] => [
  schema,
  ...[...(schema.anyOf ?? []), ...(schema.oneOf ?? []), ...(schema.items ? [schema.items] : [])].flatMap(formsOf),
];

const fieldsOf = (schemas: readonly JsonSchema[]) =>
  schemas.flatMap(({ properties = {} }) => Object.entries(properties));

function valuesOf(schemas: readonly JsonSchema[]): string[] {
  const values = schemas.flatMap(
    (schema) => schema.enum ?? (schema.type === 'boolean' ? [true, false] : [schema.const]),
  );
  return [...new Set(values.filter((value) => value !== undefined).map(String))];
}

/** What may follow `text`, the start of a document of this kind. */
export function suggestionsAt(root: JsonSchema, kind: string, text: string): Completion[] {
  const { keys, inValue } = placeAt(text);
  const isOfKind = ({ properties }: JsonSchema) =>
    properties?.kind && valuesOf(formsOf(properties.kind)).includes(kind);
  const schemas = keys.reduce(
    (parents, key) => fieldsOf(parents).flatMap(([name, field]) => (name === key ? formsOf(field) : [])),
    formsOf(root).filter(isOfKind),
  );
  if (inValue) return valuesOf(schemas).map((label) => ({ label }));
  return fieldsOf(schemas).map(([label, { description, default: fallback }]) => ({
    label,
    apply: `${label}: `,
    info: description,
    detail: fallback === undefined || typeof fallback === 'object' ? undefined : `default ${JSON.stringify(fallback)}`,
  }));
}

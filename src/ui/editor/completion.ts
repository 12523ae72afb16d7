import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import type { JsonSchema } from '../../core/scenario/jsonSchema.ts';
import { callWorker } from '../state/workerClient.ts';
import { suggestionsAt } from './suggestions.ts';

/** How far to look, each way, for the ends of the document that the cursor is in. */
const REACH = 100_000;

let schema: JsonSchema | undefined;

/** Completes the fields and values of Scenario, NodeGroup and InstanceType. */
export async function completeField({ state, pos, explicit }: CompletionContext): Promise<CompletionResult | null> {
  const above =
    state
      .sliceDoc(Math.max(0, pos - REACH), pos)
      .split(/^---/m)
      .at(-1) ?? '';
  const [below = ''] = state.sliceDoc(pos, pos + REACH).split(/^---/m);
  const typed = /[\w-]*$/.exec(above.slice(-100))?.[0].replace(/^-$/, '') ?? '';
  if (!typed && !explicit) return null;
  schema ??= await callWorker(async (api) => api.jsonSchema());
  const kind = /^kind: *["']?(\w+)/m.exec(above + below)?.[1] ?? '';
  const options = suggestionsAt(schema, kind, above.slice(0, above.length - typed.length));
  return { from: pos - typed.length, options, validFor: /^[\w-]*$/ };
}

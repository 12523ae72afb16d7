import { clearProgress, escaped } from './terminal.ts';

const ROWS_AT_ONCE = 2000;

/** JSON already escapes the controls below U+0020. */
const jsonOf = (value: unknown) => JSON.stringify(value).replace(/[\u007f-\u009f]/g, escaped);

function* jsonInParts(value: object): Generator<string> {
  const fields = Object.entries(value).filter(([, field]) => field !== undefined);
  for (const [index, [key, field]] of fields.entries()) {
    yield `${index > 0 ? ',' : '{'}${jsonOf(key)}:`;
    if (!Array.isArray(field) || field.length === 0) yield jsonOf(field);
    else {
      for (let from = 0; from < field.length; from += ROWS_AT_ONCE)
        yield `${from > 0 ? ',' : '['}${jsonOf(field.slice(from, from + ROWS_AT_ONCE)).slice(1, -1)}`;
      yield ']';
    }
  }
  yield '}\n';
}

/** One line, written in parts: one string for a large cluster's pods and events would take more memory than its run. */
export async function printJson(value: object): Promise<void> {
  clearProgress();
  for (const part of jsonInParts(value)) await new Promise((written) => process.stdout.write(part, written));
}

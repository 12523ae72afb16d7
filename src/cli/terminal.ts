export const WIDTH = 120;

export const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

/** Spells out the characters with which a name or a message could move the cursor, recolour or reorder a terminal's text. */
export const printable = (text: string): string => text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, escaped);

const asText = (lines: readonly string[]): string => lines.map((line) => `${printable(line)}\n`).join('');

export function print(lines: readonly string[]): void {
  clearProgress();
  process.stdout.write(asText(lines));
}

export function printError(line: string): void {
  clearProgress();
  process.stderr.write(asText([line]));
}

/** Of the answer so far, above the line of progress. */
const MOST_PREVIEWED = 16;

let [progress, preview, linesShown]: [string, readonly string[], number] = ['', [], 0];

/** On a terminal only, over what it showed last. */
function redraw(): void {
  const { stderr } = process;
  const room = Math.max(0, Math.min(MOST_PREVIEWED, (stderr.rows || Infinity) - 2));
  const lines = [...preview.slice(0, room), ...(progress ? [progress] : [])];
  if (!stderr.isTTY || lines.length + linesShown === 0) return;
  stderr.moveCursor(0, -Math.max(0, linesShown - 1));
  stderr.cursorTo(0);
  stderr.clearScreenDown();
  stderr.write(lines.map((line) => printable(line).slice(0, (stderr.columns || WIDTH) - 1)).join('\n'));
  linesShown = lines.length;
}

/** One line that each call overwrites. */
export function showProgress(text: string): void {
  if (text === progress) return;
  progress = text;
  redraw();
}

export function showPreview(lines: readonly string[]): void {
  preview = lines;
  redraw();
}

export function clearProgress(): void {
  [progress, preview] = ['', []];
  redraw();
}

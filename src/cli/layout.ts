import { WIDTH, printable } from './terminal.ts';

export const INDENT = ' '.repeat(4);

export function wrapped(text: string, indent = INDENT): string[] {
  const lines: string[] = [];
  for (const word of text.split(' ')) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + word.length < WIDTH) lines[lines.length - 1] = `${last} ${word}`;
    else lines.push(indent + word);
  }
  return lines;
}

type Cell = string | number | null | undefined;

/** Aligned columns after a blank line; nothing at all when there are no rows. */
export function table(headings: readonly string[], rows: readonly (readonly Cell[])[]): string[] {
  if (rows.length === 0) return [];
  const cells = [headings, ...rows].map((row) => row.map((cell) => printable(String(cell ?? '-'))));
  const widths = headings.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0));
  const line = (row: string[]) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join('  ');
  return ['', ...cells.map((row) => line(row).trimEnd())];
}

/** The first few, and how many are left out. */
export const firstOf = <Item>(
  items: readonly Item[],
  most: number,
  linesOf: (item: Item, index: number) => string[],
) => [
  ...items.slice(0, most).flatMap(linesOf),
  ...(items.length > most ? [`${INDENT}And ${items.length - most} more, which --json lists.`] : []),
];

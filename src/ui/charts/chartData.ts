import { csvFormatRows } from 'd3-dsv';

export interface ChartData {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

/** A spreadsheet would run text that starts like a formula. */
const asText = (cell: string | number) =>
  typeof cell === 'string' && /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : String(cell);

export const toCsv = ({ columns, rows }: ChartData): string =>
  csvFormatRows([columns, ...rows].map((row) => row.map(asText)));

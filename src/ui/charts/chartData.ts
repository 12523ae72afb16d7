import { csvFormatRows } from 'd3-dsv';
import { download } from '../kit/download.ts';

export interface ChartData {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly (string | number)[])[];
}

/** A spreadsheet would run text that starts like a formula. */
const asText = (cell: string | number) =>
  typeof cell === 'string' && /^[=+\-@\t\r]/.test(cell) ? `'${cell}` : String(cell);

export const toCsv = ({ columns, rows }: ChartData): string =>
  csvFormatRows([columns, ...rows].map((row) => row.map(asText)));

export const saveCsv = (data: ChartData, name: string): void =>
  download(`${name}.csv`, new Blob([toCsv(data)], { type: 'text/csv' }));

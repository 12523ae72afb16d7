import type { ComponentProps, ReactNode } from 'react';
import { Headings, Table } from './text.tsx';

interface DataTableProps {
  label: string;
  /** A column with a `numeric` heading is set right. */
  headings: ComponentProps<typeof Headings>['of'];
  /** The first cell of each is the row's heading. */
  rows: readonly (readonly ReactNode[])[];
  /** By index, whether a row stands out. */
  chosen?: readonly boolean[];
}

export function DataTable({ label, headings, rows, chosen }: DataTableProps) {
  return (
    <Table label={label}>
      <Headings of={headings} />
      <tbody>
        {rows.map(([name, ...cells], index) => (
          <tr key={index} data-chosen={chosen?.[index] || undefined}>
            <th scope="row">{name}</th>
            {headings.slice(1).map((heading, column) => (
              <td key={column} data-number={typeof heading !== 'string' || undefined}>
                {cells[column]}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Headings, Note, Table } from '../kit/text.tsx';
import { saveCsv, type ChartData } from './chartData.ts';

const ROWS_SHOWN = 500;

export default function DataDialog({
  title,
  name,
  data,
  onClose,
}: {
  title: string;
  name: string;
  data: ChartData;
  onClose: () => void;
}) {
  const save = () => saveCsv(data, name);
  const isNumber = (column: number) => typeof data.rows[0]?.[column] === 'number' || undefined;
  return (
    <Dialog title={title} size="wide" onClose={onClose} footer={<Button onClick={save}>Save as CSV</Button>}>
      <Table label={title}>
        <Headings of={data.columns.map((heading, index) => (isNumber(index) ? { name: heading } : heading))} />
        <tbody>
          {data.rows.slice(0, ROWS_SHOWN).map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column} data-number={isNumber(column)}>
                  {cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
      {data.rows.length === 0 && <Note>Nothing happens on this chart.</Note>}
      {data.rows.length > ROWS_SHOWN && (
        <Note>
          The first {ROWS_SHOWN} of {data.rows.length} rows. The CSV file has all.
        </Note>
      )}
    </Dialog>
  );
}

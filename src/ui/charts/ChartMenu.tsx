import { Ellipsis, FileSpreadsheet, Image, PenTool, Table2 } from 'lucide-react';
import { useState, type RefObject } from 'react';
import { IconButton } from '../kit/Button.tsx';
import { Menu } from '../kit/Menu.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { useFutureHidden } from '../state/lessonStage.ts';
import type { ChartData } from './chartData.ts';

const DataDialog = onDemand(() => import('./DataDialog.tsx'));

interface ChartMenuProps {
  title: string;
  /** Of the saved file. */
  name: string;
  svg: RefObject<SVGSVGElement | null>;
  data: () => ChartData | Promise<ChartData>;
}

/** A chart's table, and the ways to take it away. */
export function ChartMenu({ title, name, svg, data }: ChartMenuProps) {
  const [table, setTable] = useState<ChartData | null>(null);
  const futureHidden = useFutureHidden();
  const savePicture = async (format: 'svg' | 'png') =>
    svg.current && (await import('./savePicture.ts')).savePicture(svg.current, name, format);
  const saveCsv = async () => (await import('./chartData.ts')).saveCsv(await data(), name);
  if (futureHidden) return null;
  return (
    <>
      <Menu trigger={<IconButton small icon={Ellipsis} label={`Table and files of ${title}`} />}>
        {({ MenuItem }) => (
          <>
            <MenuItem icon={Table2} onSelect={() => void Promise.resolve(data()).then(setTable)}>
              Show as a table
            </MenuItem>
            <MenuItem icon={FileSpreadsheet} onSelect={() => void saveCsv()}>
              Save as CSV
            </MenuItem>
            <MenuItem icon={PenTool} onSelect={() => void savePicture('svg')}>
              Save as SVG
            </MenuItem>
            <MenuItem icon={Image} onSelect={() => void savePicture('png')}>
              Save as PNG
            </MenuItem>
          </>
        )}
      </Menu>
      {table && <DataDialog title={title} name={name} data={table} onClose={() => setTable(null)} />}
    </>
  );
}

import { useRef, type ReactNode } from 'react';
import type { ChartData } from '../charts/chartData.ts';
import { ChartMenu } from '../charts/ChartMenu.tsx';
import chartStyles from '../charts/charts.module.css';
import { useSize } from '../charts/useSize.ts';
import styles from './questions.module.css';

interface FigureProps {
  name: 'odds' | 'sweep';
  title: string;
  /** The whole chart in words, for one that has no controls of its own. */
  description?: string;
  height: number;
  data: () => ChartData;
  children: (width: number) => ReactNode;
}

/** The frame of an answer's chart, as wide as its place allows. */
export function Figure({ name, title, description, height, data, children }: FigureProps) {
  const svg = useRef<SVGSVGElement>(null);
  const [frame, { width }] = useSize();
  return (
    <figure ref={frame} className={styles.figure} data-chart={name}>
      <svg
        ref={svg}
        role={description ? 'img' : 'group'}
        aria-label={description ?? title}
        width={width}
        height={height}
      >
        <text className={chartStyles.title} x={10} y={19}>
          {title}
        </text>
        {children(width)}
      </svg>
      <div className={chartStyles.controls}>
        <ChartMenu title={title} name={name} svg={svg} data={data} />
      </div>
    </figure>
  );
}

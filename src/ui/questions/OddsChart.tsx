import { scaleLinear } from 'd3-scale';
import { useRef } from 'react';
import { ChartMenu } from '../charts/ChartMenu.tsx';
import chartStyles from '../charts/charts.module.css';
import { shortened } from '../charts/marks.tsx';
import { useSize } from '../charts/useSize.ts';
import { percent } from '../wording/amounts.ts';
import styles from './questions.module.css';

export interface OddsBar {
  readonly label: string;
  readonly runs: number;
  readonly seed: number;
  readonly bad?: boolean;
}

const [TOP, ROW, BARS_SHOWN] = [30, 28, 12];

/** The share of runs that ended in each way. A bar opens a seed that shows it. */
export function OddsChart({
  title,
  bars,
  runs,
  onOpen,
}: {
  title: string;
  bars: readonly OddsBar[];
  runs: number;
  onOpen: (bar: OddsBar) => void;
}) {
  const svg = useRef<SVGSVGElement>(null);
  const [frame, { width }] = useSize();
  const commonest = new Set(bars.toSorted((a, b) => b.runs - a.runs).slice(0, BARS_SHOWN));
  const shown = bars.filter((bar) => commonest.has(bar));
  const left = Math.min(width / 2, 20 + 6.5 * Math.max(...shown.map(({ label }) => label.length)));
  const x = scaleLinear([0, runs], [0, Math.max(0, width - left - 48)]);
  return (
    <figure ref={frame} className={styles.figure} data-chart="odds">
      <svg ref={svg} role="group" aria-label={title} width={width} height={TOP + ROW * shown.length + 4}>
        <text className={chartStyles.title} x={10} y={19}>
          {title}
          {shown.length < bars.length && `, the commonest ${shown.length}`}
        </text>
        {shown.map((bar, index) => (
          <g
            key={bar.label}
            className={styles.oddsBar}
            transform={`translate(0 ${TOP + index * ROW})`}
            role="button"
            tabIndex={0}
            aria-label={`${bar.label}: ${percent(bar.runs / runs)} of runs. Open seed ${bar.seed}.`}
            onClick={() => onOpen(bar)}
            onKeyDown={({ key }) => (key === 'Enter' || key === ' ') && onOpen(bar)}
          >
            <rect width={width} height={ROW} />
            <text className={chartStyles.label} x={left - 8} y={18} textAnchor="end">
              {shortened(bar.label, left - 12)}
            </text>
            <rect
              x={left}
              y={5}
              width={Math.max(2, x(bar.runs))}
              height={ROW - 10}
              rx={3}
              fill={bar.bad ? 'var(--bad)' : 'var(--accent)'}
            />
            <text className={chartStyles.title} x={left + Math.max(2, x(bar.runs)) + 6} y={18}>
              {bar.runs * 200 < runs ? '<1%' : percent(bar.runs / runs)}
            </text>
          </g>
        ))}
      </svg>
      <div className={chartStyles.controls}>
        <ChartMenu
          title={title}
          name="odds"
          svg={svg}
          data={() => ({
            columns: [title, 'runs', 'a seed that shows it'],
            rows: bars.map((bar) => [bar.label, bar.runs, bar.seed]),
          })}
        />
      </div>
    </figure>
  );
}

import { max } from 'd3-array';
import { scaleLinear, scalePoint } from 'd3-scale';
import { line } from 'd3-shape';
import { useRef } from 'react';
import type { Range } from '../../core/analysis/summary.ts';
import { ChartMenu } from '../charts/ChartMenu.tsx';
import chartStyles from '../charts/charts.module.css';
import { CHARACTER_WIDTH, shortened } from '../charts/marks.tsx';
import { useSize } from '../charts/useSize.ts';
import type { Measure } from './measures.ts';
import styles from './questions.module.css';

const HEIGHT = 170;

/** A measure's mean against the swept values, with a whisker from the lowest seed to the highest. */
export function SweepChart({
  measure: { title, format },
  setting,
  points,
}: {
  measure: Measure;
  setting: string;
  points: readonly (Range & { value: string })[];
}) {
  const svg = useRef<SVGSVGElement>(null);
  const [frame, { width }] = useSize();
  const scale = scalePoint(points.keys(), [10, width - 10]).padding(0.5);
  const x = (index: number) => scale(index) ?? 0;
  const y = scaleLinear([0, max(points, (point) => point.max) || 1], [HEIGHT - 28, 52]);
  const path = line<Range>(
    (_, index) => x(index),
    ({ mean }) => y(mean),
  );
  return (
    <figure ref={frame} className={styles.figure} data-chart="sweep">
      <svg
        ref={svg}
        role="img"
        aria-label={`${title}, against ${setting}: ${points.map(({ value, mean }) => `${format(mean)} at ${value}`).join(', ')}`}
        width={width}
        height={HEIGHT}
      >
        <text className={chartStyles.title} x={10} y={19}>
          {title}
        </text>
        <line className={chartStyles.grid} x1={10} x2={width - 10} y1={y(0)} y2={y(0)} />
        <path d={path(points) ?? ''} fill="none" stroke="var(--accent)" strokeWidth={2} />
        {points.map((point, index) => (
          <g key={index} transform={`translate(${x(index)})`}>
            <title>{`${point.value}: mean ${format(point.mean)}, from ${format(point.min)} to ${format(point.max)}`}</title>
            <line y1={y(point.min)} y2={y(point.max)} stroke="var(--accent)" strokeWidth={8} opacity={0.25} />
            <circle cy={y(point.mean)} r={4} fill="var(--accent)" />
            {format(point.mean).length * CHARACTER_WIDTH < scale.step() + 4 && (
              <text className={chartStyles.count} y={y(point.mean) - 9} textAnchor="middle">
                {format(point.mean)}
              </text>
            )}
            <text className={chartStyles.label} y={HEIGHT - 10} textAnchor="middle">
              {shortened(point.value, scale.step())}
            </text>
          </g>
        ))}
      </svg>
      <div className={chartStyles.controls}>
        <ChartMenu
          title={title}
          name="sweep"
          svg={svg}
          data={() => ({
            columns: [setting, 'mean', 'lowest', 'highest'],
            rows: points.map((point) => [point.value, point.mean, point.min, point.max]),
          })}
        />
      </div>
    </figure>
  );
}

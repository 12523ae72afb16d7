import type { Millis } from '../../core/kube/time.ts';
import styles from './charts.module.css';
import type { TimeAxis } from './timeAxis.ts';
import { TITLE_HEIGHT } from './TimeChart.tsx';

export const LANE_HEIGHT = 18;
/** Near enough for labels at the charts' type size. */
export const CHARACTER_WIDTH = 6;

export const laneTop = (index: number): number => TITLE_HEIGHT + index * LANE_HEIGHT;
export const laneAt = (y: number): number => Math.floor((y - TITLE_HEIGHT) / LANE_HEIGHT);

/** Names differ at their ends, so the start is what goes. */
export function shortened(name: string, width: number): string {
  const room = Math.max(2, Math.floor(width / CHARACTER_WIDTH));
  return name.length > room ? `…${name.slice(1 - room)}` : name;
}

export function LaneLabels({ axis, names }: { axis: TimeAxis; names: readonly string[] }) {
  return names.map((name, index) => (
    <g key={name} transform={`translate(0 ${laneTop(index) + LANE_HEIGHT / 2})`}>
      <text className={styles.label} x={8} y={4}>
        {shortened(name, axis.left - 14)}
      </text>
      <line className={styles.grid} x1={axis.left} x2={axis.right} />
    </g>
  ));
}

interface BarProps {
  axis: TimeAxis;
  from: Millis;
  until: Millis;
  tone: 'plain' | 'accent' | 'good' | 'warn' | 'bad';
  /** The first that fits is written on it. */
  labels: readonly string[];
}

const BAR_GAP = 1;
const fits = (label: string, width: number) => label.length * CHARACTER_WIDTH + 6 <= width;

/** Whether a whole bar over this span would have room for the label. */
export const barHolds = ({ x }: TimeAxis, { from, until }: { from: Millis; until: Millis }, label: string): boolean =>
  fits(label, x(until) - x(from) - BAR_GAP);

/** A span of time in a lane. */
export function Bar({ axis, from, until, tone, labels }: BarProps) {
  if (until < axis.from || from > axis.until) return null;
  const x = axis.x(Math.max(from, axis.from));
  const width = Math.max(2, axis.x(Math.min(until, axis.until)) - x - BAR_GAP);
  const label = labels.find((text) => fits(text, width));
  return (
    <g className={styles.bar} data-tone={tone}>
      <rect x={x} y={2} width={width} height={LANE_HEIGHT - 4} rx={3} />
      {label && (
        <text x={x + width / 2} y={13} textAnchor="middle">
          {label}
        </text>
      )}
    </g>
  );
}

interface LegendEntry {
  label: string;
  colour: string;
  dash?: string;
}

/** As many entries as fit between `from` and `until`. */
export function Legend({ entries, from, until }: { entries: readonly LegendEntry[]; from: number; until: number }) {
  const widths = entries.map(({ label }) => label.length * CHARACTER_WIDTH + 30);
  return entries.map(({ label, colour, dash }, index) => {
    const x = widths.slice(0, index).reduce((sum, width) => sum + width, from);
    if (x + (widths[index] ?? 0) - 10 > until) return null;
    return (
      <g key={label} transform={`translate(${x} 12)`}>
        <line x2={16} stroke={colour} strokeWidth={2} strokeDasharray={dash} />
        <text className={styles.label} x={20} y={4}>
          {label}
        </text>
      </g>
    );
  });
}

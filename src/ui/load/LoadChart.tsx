import { max, sum } from 'd3-array';
import { scaleLinear, type ScaleLinear } from 'd3-scale';
import { area, curveStepAfter } from 'd3-shape';
import { useState } from 'react';
import { totalAt } from '../../core/kube/load.ts';
import { parseRef, type Ref } from '../../core/kube/meta.ts';
import { shownCauses, shownShare, WAIT_CAUSES, type Supply } from '../../core/kube/shortfall.ts';
import { formatClock, SECOND, type Millis } from '../../core/kube/time.ts';
import type { SupplySeries } from '../../core/simulation/queries/load.ts';
import chart from '../charts/charts.module.css';
import { textWidth } from '../charts/measureText.ts';
import { valueAt } from '../charts/steps.ts';
import type { TimeAxis } from '../charts/timeAxis.ts';
import { TimeChart, TITLE_HEIGHT } from '../charts/TimeChart.tsx';
import { useSize } from '../charts/useSize.ts';
import { Select } from '../kit/fields.tsx';
import { useFutureHidden, usePanels } from '../state/lessonStage.ts';
import { useRecordQuery } from '../state/query.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { plural } from '../wording/amounts.ts';
import { curvePath } from './curvePath.ts';
import { areCrowded, Handles } from './Handles.tsx';
import styles from './load.module.css';
import { LoadButton } from './LoadButton.tsx';
import { useLoadChart, useShownLoad, useSupplyOf, type ShownLoad } from './shownLoad.ts';
import { baseOf, metricName, shownTotal } from './totals.ts';
import { CAUSE_LOOKS, shownSpan, totalOf, verdictOf, type Wait } from './waits.ts';

const LEAST_HEIGHT = 136;
/** Of the row of causes under the plot, with its margins. */
const STRIP = 26;
const HEADROOM = 1.12;

const asked = ({ capacity, perPod, coming }: Supply) => capacity + (perPod ?? 0) * sum(Object.values(coming));

const KEYS = [
  ['demand', 'demand'],
  ['served', 'Ready pods can serve'],
  ['asked', 'all its pods could'],
  ['short', 'short'],
] as const;

function legendOf(known: boolean) {
  let width = 0;
  const marks = KEYS.slice(0, known ? undefined : 1).map(([key, text]) => {
    const x = width;
    width += textWidth(text) + 34;
    return (
      <g key={key} transform={`translate(${x})`}>
        <path className={styles[key]} d={key === 'demand' || key === 'asked' ? 'M0 12h14' : 'M0 7h14v10h-14z'} />
        <text className={chart.label} x={19} y={16}>
          {text}
        </text>
      </g>
    );
  });
  return { width, marks };
}

interface Scales {
  axis: TimeAxis;
  y: ScaleLinear<number, number>;
}

function Capacity({ series: { steps, until }, axis, y }: Scales & { series: SupplySeries }) {
  const first = Math.max(
    0,
    steps.findLastIndex(({ time }) => time <= axis.from),
  );
  const seen = steps.slice(first).filter(({ time }) => time <= axis.until);
  const last = seen.at(-1);
  if (!last) return null;
  const toEnd = [...seen, { ...last, time: Math.min(until, axis.until) }];
  const shape = (level: (supply: Supply) => number) =>
    area<(typeof toEnd)[number]>(
      ({ time }) => axis.x(Math.max(time, axis.from)),
      y(0),
      (step) => y(level(step)),
    ).curve(curveStepAfter);
  const served = shape(({ capacity }) => capacity);
  return (
    // The inner svg clips: the scale is frozen during a drag, and the capacity may rise above it.
    <svg y={TITLE_HEIGHT} width={axis.width} height={y(0)} viewBox={`0 ${TITLE_HEIGHT} ${axis.width} ${y(0)}`}>
      <path className={styles.served} d={served(toEnd) ?? ''} />
      <path className={styles.asked} d={shape(asked).lineY1()(toEnd) ?? ''} />
      <path className={styles.capacity} d={served.lineY1()(toEnd) ?? ''} />
    </svg>
  );
}

/** The shortfall, and under the plot what it is waiting for. */
function Waits({ shown: { load, waits }, axis, y }: Scales & { shown: ShownLoad }) {
  const { x } = axis;
  const spans = waits.flatMap((wait) => wait.spans).filter(({ from, to }) => to > axis.from && from < axis.until);
  const shade = spans.map(
    ({ from, to, capacity }) =>
      `M${x(from)} ${y(capacity)}V${y(totalAt(load, from))}L${x(to)} ${y(totalAt(load, to - 1))}V${y(capacity)}z`,
  );
  const bars: { from: Millis; to: Millis; cause: Wait['spans'][number]['cause'] }[] = [];
  for (const { from, to, cause } of spans) {
    const last = bars.at(-1);
    if (last?.cause === cause && x(from) - x(last.to) < 1) last.to = to;
    else bars.push({ from: Math.max(from, axis.from), to, cause });
  }
  return (
    <>
      <path className={styles.short} d={shade.join('')} data-shortfall />
      {bars.map(({ from, to, cause }) => {
        const { word, colour } = CAUSE_LOOKS[cause];
        const width = x(Math.min(to, axis.until)) - x(from);
        return (
          <g key={from} className={styles.cause} transform={`translate(${x(from)} ${y(0) + 6})`}>
            <rect width={Math.max(1.5, width - 0.5)} height={STRIP - 11} rx={2} fill={colour} />
            {textWidth(word, 600, 10) + 6 <= width && (
              <text x={width / 2} y={11} textAnchor="middle">
                {word}
              </text>
            )}
          </g>
        );
      })}
    </>
  );
}

function linesAt({ load, series, waits }: ShownLoad, unit: string, time: Millis): string[] {
  const supply = series && valueAt(series.steps, time);
  const wait = waits.find(({ from, to }) => from <= time && time < to);
  const demand = `Demand: ${shownTotal(unit, totalAt(load, time))}`;
  if (!supply) return [demand];
  const missing = sum(Object.values(supply.coming));
  return [
    demand,
    `${plural(supply.pods, 'pod')} ${supply.perPod === null ? 'Ready' : `can serve ${shownTotal(unit, supply.capacity)}`}${missing > 0 ? `; ${missing} more cannot` : ''}`,
    ...(wait
      ? [
          `Short from ${formatClock(wait.from)} to ${formatClock(wait.to)}, by ${shownShare(wait.worst)} at worst:`,
          ...shownCauses(wait.byCause).map(([cause, span]) => `${shownSpan(span)} for ${WAIT_CAUSES[cause]}`),
        ]
      : []),
  ];
}

function dataOf({ load, series }: ShownLoad) {
  const steps = series?.steps ?? [];
  const times = [...new Set([...steps.map(({ time }) => time), ...load.points.map(({ at }) => at)])].sort(
    (a, b) => a - b,
  );
  return {
    columns: ['seconds', 'demand', 'can serve', 'pods serving'],
    rows: times.map((time) => {
      const supply = valueAt(steps, time);
      return [
        time / SECOND,
        totalAt(load, time) / 1000,
        supply?.perPod ? supply.capacity / 1000 : '',
        supply?.pods ?? '',
      ];
    }),
  };
}

const useLabel = (workload: Ref) =>
  useRun(({ workloadByRef }) => workloadByRef.get(workload)?.label) ?? parseRef(workload).name;

function MetricChoice({ load: { workload, metric } }: Pick<ShownLoad, 'load'>) {
  const loads = useRun(({ scenario }) => scenario?.settings.load)?.filter((each) => each.workload === workload) ?? [];
  if (loads.length < 2) return null;
  return (
    <Select
      small
      className={styles.metric}
      aria-label="Metric"
      value={metric}
      options={loads.map((each) => each.metric)}
      onChange={(chosen) => useLoadChart.setState({ chosen: { workload, metric: chosen } })}
    />
  );
}

function Plot({
  shown,
  axis,
  height,
  summarised,
}: {
  shown: ShownLoad;
  axis: TimeAxis;
  height: number;
  summarised: boolean;
}) {
  const label = useLabel(shown.load.workload);
  useSupplyOf(shown);
  const { load, series, waits } = shown;
  const unit = useRecordQuery('loadUnit', { load: shown.index }) ?? load.metric;
  const futureHidden = useFutureHidden();
  // In a lesson the load is the question, and no handle invites a change.
  const { lesson } = usePanels();
  const [heldTop, setHeldTop] = useState<number | null>(null);
  const known = series?.steps.some(({ perPod }) => perPod !== null) ?? true;
  const peak = max(load.points, ({ total }) => total) ?? 0;
  const room = futureHidden ? 1.3 * peak : (max(series?.steps ?? [], ({ capacity }) => capacity) ?? 0);
  const top = heldTop === null ? HEADROOM * Math.max(peak, room) || 1000 : Math.max(heldTop, peak);
  const y = scaleLinear([0, top], [height - STRIP, TITLE_HEIGHT + 6]);
  const base = baseOf(unit, top);
  const ticks = scaleLinear([0, top / base], [0, 1]).ticks(Math.max(2, Math.floor(height / 55)));
  const line = curvePath(load, axis.from, axis.until, axis.x, y);
  const crowded = heldTop === null && areCrowded(load.points, axis);
  const verdict = !known ? 'Say what a pod can serve, under Edit' : series && !summarised && verdictOf(totalOf(waits));
  const labels = (
    <>
      {ticks.map((tick) => (
        <g key={tick} transform={`translate(0 ${y(tick * base)})`}>
          <line className={chart.grid} x1={axis.left} x2={axis.right} />
          <text className={chart.label} x={axis.left - 12} y={4} textAnchor="end">
            {tick === 0 ? 0 : shownTotal(unit, tick * base)}
          </text>
        </g>
      ))}
      {waits.length > 0 && !futureHidden && (
        <text className={chart.label} x={axis.left - 12} y={height - 9} textAnchor="end">
          waiting for
        </text>
      )}
    </>
  );
  return (
    <>
      <TimeChart
        name="load"
        title={`${label}: ${metricName(load.metric)}`}
        caption={
          futureHidden
            ? undefined
            : verdict || (lesson ? undefined : crowded ? 'Zoom in to drag its points' : 'Drag the line')
        }
        legend={legendOf(known)}
        axis={axis}
        height={height}
        labels={labels}
        controls={
          <>
            <MetricChoice load={load} />
            {!futureHidden && <LoadButton workload={load.workload} metric={load.metric} />}
          </>
        }
        explain={(time) => linesAt(shown, unit, time)}
        data={() => dataOf(shown)}
      >
        {series && known && <Capacity series={series} axis={axis} y={y} />}
        <Waits shown={shown} axis={axis} y={y} />
        <path className={styles.demand} d={line} />
      </TimeChart>
      {!crowded && !lesson && (
        <Handles
          shown={shown}
          unit={unit}
          axis={axis}
          y={y}
          line={line}
          onHold={(held) => setHeldTop(held ? (heldTop ?? top) : null)}
        />
      )}
    </>
  );
}

/** Demand against what the workload's Ready pods can serve. `summarised` when the verdict stands beside it. */
export default function LoadChart({ axis, summarised }: { axis: TimeAxis; summarised: boolean }) {
  const [box, size] = useSize();
  const shown = useShownLoad();
  const workload = useView((view) => view.workload) ?? '';
  const label = useLabel(workload);
  return (
    <div ref={box} className={styles.chart} style={{ height: shown ? LEAST_HEIGHT : undefined }}>
      {shown ? (
        <Plot
          key={shown.index}
          shown={shown}
          axis={axis}
          height={Math.max(LEAST_HEIGHT, size.height)}
          summarised={summarised}
        />
      ) : (
        <p className={styles.empty}>
          {label} has no load, so its autoscaler only holds its bounds.
          <LoadButton workload={workload} />
        </p>
      )}
    </div>
  );
}

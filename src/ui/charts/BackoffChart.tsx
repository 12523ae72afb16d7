import type { AutoscalerFlags } from '../../core/kube/flags.ts';
import { formatClock, formatDuration, formatSpan, SECOND, type Millis } from '../../core/kube/time.ts';
import type { GroupLane, GroupMark, OfferingLane } from '../../core/simulation/history/lanes.ts';
import { useFutureHidden } from '../state/lessonStage.ts';
import { useRecordQuery } from '../state/query.ts';
import { useRun } from '../state/run.ts';
import { plural } from '../wording/amounts.ts';
import { describeBackoff, describeMark, lengthOf } from './backoffWords.ts';
import styles from './charts.module.css';
import { LaneChart, type Lane } from './LaneChart.tsx';
import { Bar } from './marks.tsx';
import type { TimeAxis } from './timeAxis.ts';

/** How far from a mark the pointer still explains it. */
const AIM = 10;
const GLYPHS = {
  request: 'M-3-8h6l-3 5z',
  failure: 'M-3.5-3.5l7 7m0-7l-7 7',
  joined: 'M-4 0l3 3l5-7',
  backoffReset: 'M0-6v12m-3-12h6m-6 12h6',
} as const;
const KEY = [
  ['request', 'asked'],
  ['failure', 'failed'],
  ['joined', 'joined'],
  ['backoffReset', 'reset'],
] as const;

const Glyph = ({ type, x, y }: { type: keyof typeof GLYPHS; x: number; y: number }) => (
  <path className={styles.glyph} data-mark={type} d={GLYPHS[type]} transform={`translate(${x} ${y})`} />
);

/** Of marks that would lie on the same pixel, one is drawn. */
function visibleMarks(marks: readonly GroupMark[], axis: TimeAxis): GroupMark[] {
  const inWindow = marks.filter(
    (mark) => mark.time <= axis.until && (mark.type === 'boot' ? mark.readyAt : mark.time) >= axis.from,
  );
  return [...new Map(inWindow.map((mark) => [`${mark.type} ${Math.round(axis.x(mark.time))}`, mark])).values()];
}

function GroupRow({ lane, axis, height }: { lane: GroupLane; axis: TimeAxis; height: number }) {
  const marks = visibleMarks(lane.marks, axis);
  return (
    <>
      {marks.map(
        (mark, index) =>
          mark.type === 'boot' && (
            <Bar
              key={index}
              axis={axis}
              from={mark.time}
              until={mark.readyAt}
              height={height}
              tone="accent"
              labels={['booting', 'boot']}
            />
          ),
      )}
      {lane.backoffs.map((span) => {
        const [long, short] = [formatSpan(lengthOf(span)), formatDuration(lengthOf(span))];
        return (
          <Bar
            key={span.from}
            axis={axis}
            from={span.from}
            until={span.endedAt}
            height={height}
            tone="warn"
            labels={span.capped ? [`${long}, the cap`, `${short} cap`, short] : [long, short]}
          />
        );
      })}
      {marks.map(
        (mark, index) =>
          mark.type !== 'boot' && <Glyph key={index} type={mark.type} x={axis.x(mark.time)} y={height / 2} />,
      )}
    </>
  );
}

function explainGroup(
  { name, marks, backoffs }: GroupLane,
  time: Millis,
  axis: TimeAxis,
  flags: AutoscalerFlags,
): string[] {
  const near = marks.filter(
    (mark) =>
      Math.abs(axis.x(mark.time) - axis.x(time)) <= AIM ||
      (mark.type === 'boot' && mark.time <= time && time < mark.readyAt),
  );
  const index = backoffs.findLastIndex(({ from, endedAt }) => from <= time && time <= endedAt);
  const span = backoffs[index];
  const lines = [
    ...near.slice(0, 6).map((mark) => `${formatClock(mark.time)} ${describeMark(mark)}`),
    ...(span ? [`${name} is ${describeBackoff(span, backoffs[index - 1], flags)}`] : []),
  ];
  return lines.length > 0 ? lines : [`${name} can be asked for nodes`];
}

const describeOffering = ({ instanceTypes }: OfferingLane['spans'][number]) =>
  `${instanceTypes.length > 3 ? plural(instanceTypes.length, 'instance type') : instanceTypes.join(', ')} unavailable`;

function explainOffering({ name, spans }: OfferingLane, time: Millis): string[] {
  const span = spans.find(({ from, until }) => from <= time && time <= until);
  return [
    span ? `${name}: ${describeOffering(span)} until ${formatClock(span.until)}` : `${name} is available to Karpenter`,
  ];
}

function tableOf(groups: readonly GroupLane[], offerings: readonly OfferingLane[], flags: AutoscalerFlags) {
  const row = (time: Millis, name: string, what: string) => [time / SECOND, name, what] as const;
  const rows = [
    ...groups.flatMap(({ name, marks }) => marks.map((mark) => row(mark.time, name, describeMark(mark)))),
    ...groups.flatMap(({ name, backoffs }) =>
      backoffs.map((span, index) => row(span.from, name, describeBackoff(span, backoffs[index - 1], flags))),
    ),
    ...offerings.flatMap(({ name, spans }) =>
      spans.map((span) => row(span.from, name, `${describeOffering(span)} until ${formatClock(span.until)}`)),
    ),
  ];
  return { columns: ['seconds', 'group', 'what happened'], rows: rows.sort((a, b) => a[0] - b[0]) };
}

const KEY_STEP = 60;

/** A key to the marks that the lanes have. */
function legendOf(types: ReadonlySet<string>) {
  const entries = KEY.filter(([type]) => types.has(type));
  const marks = entries.map(([type, label], index) => (
    <g key={type} transform={`translate(${4 + index * KEY_STEP})`}>
      <path
        className={styles.glyph}
        data-key={type}
        d={GLYPHS[type]}
        transform={`translate(0 ${type === 'request' ? 17 : 12})`}
      />
      <text className={styles.label} x={9} y={16}>
        {label}
      </text>
    </g>
  ));
  return { width: entries.length * KEY_STEP, marks };
}

export function BackoffChart({ axis }: { axis: TimeAxis }) {
  const flags = useRun(({ scenario }) => scenario?.settings.clusterAutoscaler);
  const futureHidden = useFutureHidden();
  const { groups: all = [], offerings = [] } = useRecordQuery('backoffLanes', {}) ?? {};
  // Leaving out the idle groups would tell a learner which ones are asked.
  const groups = all.filter(({ marks }) => futureHidden || marks.length > 0);
  if (!flags || groups.length + offerings.length === 0) return null;
  const explain = (time: Millis, lane: number) => {
    const [group, offering] = [groups[lane], offerings[lane - groups.length]];
    return group ? explainGroup(group, time, axis, flags) : offering ? explainOffering(offering, time) : [];
  };
  const [first, cap, reset] = [
    flags['initial-node-group-backoff-duration'],
    flags['max-node-group-backoff-duration'],
    flags['node-group-backoff-reset-timeout'],
  ].map(formatDuration);
  const backsOff = !futureHidden && groups.some(({ backoffs }) => backoffs.length > 0);
  const markTypes = futureHidden ? Object.keys(GLYPHS) : groups.flatMap(({ marks }) => marks.map(({ type }) => type));
  const lanes = [
    ...groups.map((lane): Lane => ({
      name: lane.name,
      draw: (height) => <GroupRow lane={lane} axis={axis} height={height} />,
    })),
    ...offerings.map(({ name, spans }): Lane => ({
      name,
      draw: (height) =>
        spans.map((span) => (
          <Bar
            key={span.from}
            axis={axis}
            from={span.from}
            until={span.until}
            height={height}
            tone="warn"
            labels={[describeOffering(span), 'unavailable']}
          />
        )),
    })),
  ];
  return (
    <LaneChart
      name="backoff"
      title="Backoff"
      caption={backsOff ? `from ${first}, doubling to ${cap}; reset after ${reset}` : undefined}
      legend={legendOf(new Set(markTypes))}
      axis={axis}
      lanes={lanes}
      heights={[18, 34]}
      explain={explain}
      data={() => tableOf(groups, offerings, flags)}
    />
  );
}

import { ArrowDownRight, Check, Hourglass, Minus, X } from 'lucide-react';
import { useState } from 'react';
import type { Survival as Matrix, SurvivalCell, SurvivalRow } from '../../core/analysis/survival.ts';
import { describeStress, GRADES, STRESS_TYPES, type Stress } from '../../core/kube/stress.ts';
import { formatClock, formatDuration, formatSpan, SECOND } from '../../core/kube/time.ts';
import { Checkbox, Input, Select } from '../kit/fields.tsx';
import { Lead, Note } from '../kit/text.tsx';
import { useAudit } from '../state/audit.ts';
import { usePlayback } from '../state/playback.ts';
import { useDuration, useRun } from '../state/run.ts';
import { plural } from '../wording/amounts.ts';
import { GRADE_WORDS } from '../wording/questions.ts';
import { Answer, useSeeds } from './Answer.tsx';
import { openRun } from './openRun.ts';
import styles from './questions.module.css';
import matrixStyles from './Survival.module.css';
import { useAnalysis } from './useAnalysis.ts';

const ICONS = { idle: Minus, fine: Check, dips: ArrowDownRight, stuck: Hourglass, down: X };
const FAMILIES: Record<Stress['type'], string> = {
  zoneLoss: 'A zone is lost',
  stockout: 'A zone sells out',
  drainAll: 'Upgrade',
  rollout: 'Rollout',
  nodeLoss: 'A node is lost',
};
const SIZES = { current: '', min: ' at its HPA’s minimum', max: ' at its HPA’s maximum' };
const ROWS_SHOWN = 100;

/** With more nodes than this, each row shows only its worst, unless that case is chosen. */
const NODE_COLUMNS = 8;
/** With more rows than this, there are filters. */
const FEW_ROWS = 3;

/** A cell with its stress. */
interface Case extends SurvivalCell {
  readonly stress: Stress;
}

interface Column {
  readonly type: Stress['type'];
  readonly name: string;
  readonly stresses: readonly Stress[];
}

const columnName = (stress: Stress) =>
  'zone' in stress
    ? stress.zone
    : 'node' in stress
      ? stress.node
      : stress.type === 'drainAll'
        ? 'every node'
        : 'all at once';

function columnsOf(stresses: readonly Stress[], only: string): Column[] {
  const nodes = stresses.filter(({ type }) => type === 'nodeLoss');
  const merged = only === '' && nodes.length > NODE_COLUMNS ? nodes : [];
  return [
    ...stresses
      .filter((stress) => (only === '' || stress.type === only) && !merged.includes(stress))
      .map((stress) => ({ type: stress.type, name: columnName(stress), stresses: [stress] })),
    ...(merged.length > 0
      ? [{ type: 'nodeLoss', name: `the worst of ${merged.length}`, stresses: merged } as const]
      : []),
  ];
}

const worstFirst = (a: SurvivalCell, b: SurvivalCell) => b.harm - a.harm || a.lowestReady - b.lowestReady;

/** Worst first. */
const casesOf = ({ cells }: SurvivalRow, stresses: readonly Stress[]): Case[] =>
  stresses.flatMap((stress, column) => (cells[column] ? { ...cells[column], stress } : [])).sort(worstFirst);

const isHarmed = ({ grade }: SurvivalCell) => grade === 'stuck' || grade === 'down';

function verdictOf({ grade, quorum, lowestReady, before }: SurvivalCell): string {
  if (grade === 'down' && before === 0) return 'is down already';
  return quorum === 'lost' && lowestReady > 0 ? 'loses its quorum' : GRADE_WORDS[grade];
}

function recoveryOf(cell: SurvivalCell, format: (span: number) => string): string {
  const { recovery, blocksDrain, grade, before, quorum, lowestReady } = cell;
  if (before === 0) return grade === 'idle' ? 'no pods' : 'never up';
  if (blocksDrain) return 'blocks it';
  if (quorum === 'lost' && lowestReady > 0) return 'no quorum';
  return recovery === null ? 'stuck' : recovery === 0 ? 'no dip' : format(Math.round(recovery / SECOND) * SECOND);
}

function Cell({ cell, name, at, onPoint }: { cell: Case; name: string; at: number; onPoint: (cell: Case) => void }) {
  const { grade, workload, lowestReady, before, seed, events, until, lowestAt, stress, cause } = cell;
  const Icon = ICONS[grade];
  const label = `${name} in ${describeStress(stress)}: ${verdictOf(cell)}; lowest ${lowestReady} of ${before} Ready; recovery: ${recoveryOf(cell, formatSpan)}. ${cause ? `${cause} ` : ''}Open this run.`;
  const moment = lowestReady < before ? lowestAt : until;
  return (
    <button
      type="button"
      data-grade={grade}
      aria-label={label}
      onPointerEnter={() => onPoint(cell)}
      onFocus={() => onPoint(cell)}
      onClick={() => void openRun({ seed, stress: { at, events, until } }, moment, workload, describeStress(stress))}
    >
      <b>
        <Icon aria-hidden /> {lowestReady}/{before}
      </b>
      {recoveryOf(cell, formatDuration)}
    </button>
  );
}

interface RankedRow extends SurvivalRow {
  readonly cases: readonly Case[];
}

function headline(rows: readonly RankedRow[]): string {
  const [row] = rows;
  const worst = row?.cases[0];
  if (!row || !worst) return 'There is no Deployment or StatefulSet to put to the test.';
  if (worst.grade === 'idle') return 'Every workload is scaled to 0, so nothing was put to the test.';
  if (worst.grade !== 'down' && worst.grade !== 'stuck') return 'Every workload comes through every case.';
  const others = rows.flatMap(({ cases }) => cases).filter(({ grade }) => grade === worst.grade).length - 1;
  const where = worst.before === 0 ? '' : ` in ${describeStress(worst.stress)}`;
  return `${row.name}${SIZES[row.size]} ${verdictOf(worst)}${where}${others > 0 ? `, and ${plural(others, 'more cell')} ${others === 1 ? 'is' : 'are'} as bad` : ''}.`;
}

/** The line under it gives the cause of the case that is pointed at, or else of its worst. */
function Row({ row: { name, size, cases }, columns, at }: { row: RankedRow; columns: readonly Column[]; at: number }) {
  const [pointed, setPointed] = useState<Case>();
  const told = pointed ?? cases[0];
  return (
    <tbody onPointerLeave={() => setPointed(undefined)}>
      <tr>
        <th scope="rowgroup" rowSpan={2}>
          {name}
          <small>{SIZES[size]}</small>
        </th>
        {columns.map(({ stresses }, index) => {
          const cell = cases.find(({ stress }) => stresses.includes(stress));
          // Of a sample of the nodes, none may have held one of its pods.
          if (stresses.length > 1 && cell?.grade === 'fine')
            return (
              <td key={index} className={matrixStyles.untried}>
                none of its nodes
              </td>
            );
          return <td key={index}>{cell && <Cell cell={cell} name={name} at={at} onPoint={setPointed} />}</td>;
        })}
      </tr>
      <tr>
        <td className={matrixStyles.cause} colSpan={columns.length + 1}>
          {told && (
            <p>
              <span>In {describeStress(told.stress)}:</span> {told.cause ?? 'It loses no pod.'}
            </p>
          )}
        </td>
      </tr>
    </tbody>
  );
}

function MatrixTable({ rows, columns, at }: { rows: readonly RankedRow[]; columns: readonly Column[]; at: number }) {
  return (
    <div className={matrixStyles.scroller}>
      <table className={matrixStyles.matrix} aria-label="Survival matrix">
        <thead>
          <tr>
            <td />
            {[...new Set(columns.map(({ type }) => type))].map((type) => (
              <th key={type} scope="colgroup" colSpan={columns.filter((column) => column.type === type).length}>
                {FAMILIES[type]}
              </th>
            ))}
            <td className={matrixStyles.rest} />
          </tr>
          <tr>
            <td />
            {columns.map(({ name }, index) => (
              <th key={index} scope="col">
                {name}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        {rows.map((row) => (
          <Row key={`${row.workload} ${row.size}`} row={row} columns={columns} at={at} />
        ))}
      </table>
    </div>
  );
}

function Results({ matrix: { stresses, rows, at, nodesLeftOut } }: { matrix: Matrix }) {
  const [sought, setSought] = useState('');
  const [only, setOnly] = useState('');
  const [withFine, setWithFine] = useState(
    () => !rows.some(({ cells }) => cells.some((cell) => cell && isHarmed(cell))),
  );
  const ranked = rows
    .map((row) => ({
      ...row,
      cases: casesOf(row, stresses).filter(({ stress }) => only === '' || stress.type === only),
    }))
    .sort((a, b) => (a.cases[0] && b.cases[0] ? worstFirst(a.cases[0], b.cases[0]) : 0));
  const matching = ranked.filter(({ workload }) => workload.toLowerCase().includes(sought.trim().toLowerCase()));
  const hasFilters = rows.length > FEW_ROWS;
  const shown = matching.filter(({ cases }) => withFine || !hasFilters || cases.some(isHarmed));
  const types = STRESS_TYPES.filter((type) => stresses.some((stress) => stress.type === type));
  return (
    <>
      <Lead>{headline(ranked)}</Lead>
      {(hasFilters || stresses.length > 2 * NODE_COLUMNS) && (
        <div className={styles.controls}>
          <Input
            aria-label="Filter workloads"
            placeholder="Name or namespace"
            value={sought}
            onChange={({ target }) => setSought(target.value)}
          />
          <Select
            aria-label="Case"
            value={only}
            options={[{ value: '', label: 'Every case' }, ...types.map((value) => ({ value, label: FAMILIES[value] }))]}
            onChange={setOnly}
          />
          {hasFilters && (
            <Checkbox checked={withFine} onChange={setWithFine}>
              Show the {matching.filter(({ cases }) => !cases.some(isHarmed)).length} that come through
            </Checkbox>
          )}
        </div>
      )}
      {shown.length > 0 && (
        <MatrixTable key={only} rows={shown.slice(0, ROWS_SHOWN)} columns={columnsOf(stresses, only)} at={at} />
      )}
      {matching.length === 0 && rows.length > 0 && <Note>No workload has that in its name or namespace.</Note>}
      <div className={matrixStyles.key}>
        {GRADES.slice(1).map((grade) => {
          const Icon = ICONS[grade];
          return (
            <span key={grade} data-grade={grade}>
              <Icon aria-hidden /> {GRADE_WORDS[grade]}
            </span>
          );
        })}
      </div>
      <Note>
        Each case is watched until all has recovered, or for an hour, and a lost zone or node never returns. During a
        stockout the Deployments grow by half, since it hurts only when machines are wanted. An upgrade replaces each
        group’s nodes as its cloud would, and gives any other node ten minutes to drain.
        {nodesLeftOut > 0 &&
          ` The loss of ${plural(nodesLeftOut, 'node')} was not tried: none holds a quorum, or all of a workload’s several replicas.`}
        {shown.length > ROWS_SHOWN && ` The ${ROWS_SHOWN} worst of ${shown.length} rows are shown.`}
      </Note>
    </>
  );
}

export function Survival() {
  const [seeds, seedsChoice] = useSeeds([1, 3, 10, 30], 3);
  const [playhead] = useState(() => usePlayback.getState().time);
  const end = useDuration();
  // An import with no events is tested at the playhead: by the end of the run, the autoscaler would have repacked it.
  const isAsImported = useAudit(({ asked }) => asked) && useRun.getState().scenario?.events.length === 0;
  const [at, setAt] = useState(isAsImported ? Math.min(playhead, end) : end);
  const analysis = useAnalysis('survival', { seeds, at });
  const starts = [
    { value: String(end), label: `From the end, ${formatClock(end)}` },
    ...((playhead > 0 || isAsImported) && playhead < end
      ? [{ value: String(playhead), label: `From the playhead, ${formatClock(playhead)}` }]
      : []),
  ];
  return (
    <>
      <div className={styles.controls}>
        <p>
          Will it survive? Each cell is the worst of the seeds: the fewest Ready pods, and the time to recover. Click
          one to watch that run.
        </p>
        <Select
          aria-label="Starting point"
          value={String(at)}
          options={starts}
          onChange={(time) => setAt(Number(time))}
        />
        {seedsChoice}
      </div>
      <Answer of={analysis}>{(matrix) => <Results matrix={matrix} />}</Answer>
    </>
  );
}

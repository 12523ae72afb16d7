import { ArrowDownRight, Check, Hourglass, X } from 'lucide-react';
import { useState } from 'react';
import type { Grade, Survival as Matrix, SurvivalCell, SurvivalRow } from '../../core/analysis/survival.ts';
import { describeStress, type Stress } from '../../core/kube/stress.ts';
import { formatClock, formatDuration, formatSpan, SECOND } from '../../core/kube/time.ts';
import { Select } from '../kit/fields.tsx';
import { Lead, Note } from '../kit/text.tsx';
import { usePlayback } from '../state/playback.ts';
import { useDuration } from '../state/run.ts';
import { plural } from '../wording/amounts.ts';
import { GRADE_WORDS, nameOf } from '../wording/questions.ts';
import { Answer, SeedsChoice } from './Answer.tsx';
import { openRun } from './openRun.ts';
import styles from './questions.module.css';
import matrixStyles from './Survival.module.css';
import { useAnalysis } from './useAnalysis.ts';

const ICONS = { fine: Check, dips: ArrowDownRight, stuck: Hourglass, down: X };
const FAMILIES: Record<Stress['type'], string> = {
  zoneLoss: 'A zone is lost',
  stockout: 'A zone sells out',
  drainAll: 'Drain',
  rollout: 'Rollout',
  nodeLoss: 'A node is lost',
};
const SIZES = { current: '', min: ' at its HPA’s minimum', max: ' at its HPA’s maximum' };
const ROWS_SHOWN = 100;

const columnName = (stress: Stress) =>
  'zone' in stress
    ? stress.zone
    : 'node' in stress
      ? stress.node
      : stress.type === 'drainAll'
        ? 'each in turn'
        : 'all at once';

function recoveryOf({ recovery, blocksDrain }: SurvivalCell, format: (span: number) => string): string {
  if (blocksDrain) return 'blocks it';
  return recovery === null ? 'stuck' : recovery === 0 ? 'no dip' : format(Math.round(recovery / SECOND) * SECOND);
}

function Cell({ cell, stress, at }: { cell: SurvivalCell; stress: Stress; at: number }) {
  const { grade, workload, lowestReady, before, seed, events, until, lowestAt } = cell;
  const Icon = ICONS[grade];
  const label = `${nameOf(workload)} in ${describeStress(stress)}: ${GRADE_WORDS[grade]}; lowest ${lowestReady} of ${before} Ready; recovery: ${recoveryOf(cell, formatSpan)}. Open this run.`;
  const moment = lowestReady < before ? lowestAt : until;
  return (
    <button
      type="button"
      data-grade={grade}
      aria-label={label}
      title={label}
      onClick={() => void openRun({ seed, stress: { at, events, until } }, moment, workload, describeStress(stress))}
    >
      <b>
        <Icon aria-hidden /> {lowestReady}/{before}
      </b>
      {recoveryOf(cell, formatDuration)}
    </button>
  );
}

const gradesIn = ({ cells }: SurvivalRow, grade: Grade) => cells.filter((cell) => cell?.grade === grade).length;

function headline({ rows, stresses }: Matrix): string {
  if (rows.length === 0) return 'There is no Deployment or StatefulSet to put to the test.';
  for (const grade of ['down', 'stuck'] as const) {
    const hit = rows.filter((row) => gradesIn(row, grade) > 0);
    const stress = stresses[hit[0]?.cells.findIndex((cell) => cell?.grade === grade) ?? -1];
    const others = hit.reduce((sum, row) => sum + gradesIn(row, grade), -1);
    if (hit[0] && stress)
      return `${nameOf(hit[0].workload)}${SIZES[hit[0].size]} ${GRADE_WORDS[grade]} in ${describeStress(stress)}${others > 0 ? `, and ${plural(others, 'more cell')} ${others === 1 ? 'is' : 'are'} as bad` : ''}.`;
  }
  return 'Every workload comes through every case.';
}

function MatrixTable({ matrix: { stresses, rows, at } }: { matrix: Matrix }) {
  const families = [...new Set(stresses.map(({ type }) => type))];
  const worstFirst =
    rows.length > ROWS_SHOWN
      ? rows.toSorted(
          (a, b) => gradesIn(b, 'down') - gradesIn(a, 'down') || gradesIn(b, 'stuck') - gradesIn(a, 'stuck'),
        )
      : rows;
  return (
    <div className={matrixStyles.scroller}>
      <table className={matrixStyles.matrix} aria-label="Survival matrix">
        <thead>
          <tr>
            <td />
            {families.map((type) => (
              <th key={type} scope="colgroup" colSpan={stresses.filter((stress) => stress.type === type).length}>
                {FAMILIES[type]}
              </th>
            ))}
          </tr>
          <tr>
            <td />
            {stresses.map((stress, column) => (
              <th key={column} scope="col">
                {columnName(stress)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {worstFirst.slice(0, ROWS_SHOWN).map(({ workload, size, cells }) => (
            <tr key={`${workload} ${size}`}>
              <th scope="row">
                {nameOf(workload)}
                <small>{SIZES[size]}</small>
              </th>
              {stresses.map((stress, column) => (
                <td key={column}>{cells[column] && <Cell cell={cells[column]} stress={stress} at={at} />}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Survival() {
  const [seeds, setSeeds] = useState(3);
  const [playhead] = useState(() => usePlayback.getState().time);
  const end = useDuration();
  const [at, setAt] = useState(end);
  const analysis = useAnalysis('survival', { seeds, at });
  const starts = [
    { value: String(end), label: `From the end, ${formatClock(end)}` },
    ...(playhead > 0 && playhead < end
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
        <SeedsChoice value={seeds} options={[1, 3, 10, 30]} onChange={setSeeds} />
      </div>
      <Answer of={analysis}>
        {(matrix) => (
          <>
            <Lead>{headline(matrix)}</Lead>
            {matrix.rows.length > 0 && <MatrixTable matrix={matrix} />}
            <div className={matrixStyles.key}>
              {Object.entries(ICONS).map(([grade, Icon]) => (
                <span key={grade} data-grade={grade}>
                  <Icon aria-hidden /> {GRADE_WORDS[grade as Grade]}
                </span>
              ))}
            </div>
            <Note>
              Each case is watched for an hour, and a lost zone or node never returns. During a stockout the Deployments
              grow by half, since it hurts only when machines are wanted. Each node has ten minutes to drain.
              {matrix.nodesLeftOut > 0 &&
                ` The loss of the ${plural(matrix.nodesLeftOut, 'least busy node')} was not tried.`}
              {matrix.rows.length > ROWS_SHOWN && ` The ${ROWS_SHOWN} worst of ${matrix.rows.length} rows are shown.`}
            </Note>
          </>
        )}
      </Answer>
    </>
  );
}

import { ArrowLeftRight, Pin, PinOff } from 'lucide-react';
import type { Comparison } from '../../core/analysis/summary.ts';
import { absenceIn, caveatsOf, type MeasureRow } from '../../core/kube/measures.ts';
import { SECOND } from '../../core/kube/time.ts';
import { Button } from '../kit/Button.tsx';
import { Badge, Lead, Note, Section, Table } from '../kit/text.tsx';
import { change, useDocument } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { useClock } from '../state/playback.ts';
import { useDuration, useRun } from '../state/run.ts';
import { scrub } from '../state/transport.ts';
import { PlaybackButtons } from '../timeline/Transport.tsx';
import { perHour, plural } from '../wording/amounts.ts';
import { nameOf } from '../wording/questions.ts';
import { Answer, useSeeds } from './Answer.tsx';
import { FORMATS, useMeasureRows } from './measures.ts';
import { MiniBoard } from '../gallery/MiniBoard.tsx';
import styles from './questions.module.css';
import { TextDiff } from './TextDiff.tsx';
import { useAnalysis } from './useAnalysis.ts';
import { useSketches } from './useSketches.ts';
import { closeWhatIf } from './whatIf.ts';
import { WorkloadChoice } from './WorkloadChoice.tsx';

function Difference({ row: { unit, better, caveat, ranges } }: { row: MeasureRow }) {
  const [a, b] = ranges;
  if (!a || !b) return null;
  if (caveat) return 'not comparable';
  const [gain, format] = [b.mean - a.mean, FORMATS[unit]];
  if (format(Math.abs(gain)) === format(0)) return 'same';
  const difference = `${gain > 0 ? '+' : '−'}${format(Math.abs(gain))}`;
  if (better === null) return difference;
  const isBetter = gain > 0 === (better === 'more');
  return (
    <Badge tone={isBetter ? 'good' : 'bad'}>
      {difference}, {isBetter ? 'better' : 'worse'}
    </Badge>
  );
}

function Differences({ result: { a, b } }: { result: Comparison }) {
  const { workload, rows } = useMeasureRows([a, b]);
  return (
    <>
      <Table label="Differences">
        <thead>
          <tr>
            <td />
            <th data-number>A</th>
            <th data-number>B</th>
            <th data-number>B against A</th>
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={row.title}>
              <th scope="row">{row.title}</th>
              {row.ranges.map((range, index) => (
                <td key={index} data-number>
                  {range ? FORMATS[row.unit](range.mean) : absenceIn(row)}
                </td>
              ))}
              <td data-number>
                <Difference row={row} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Note>
        Means over {plural(b.runs, 'seed')}.{workload && ` Skew and Ready are those of ${nameOf(workload)}.`}{' '}
        {caveatsOf(rows).join(' ')}
      </Note>
    </>
  );
}

function Boards({ a, b }: { a: string; b: string }) {
  const sketches = useSketches(a, b);
  const [time, duration] = [useClock(), useDuration()];
  return (
    <>
      <div className={styles.row}>
        <PlaybackButtons />
        <input
          type="range"
          aria-label="Playhead"
          min={0}
          max={duration / SECOND}
          value={time / SECOND}
          onChange={({ target }) => scrub(target.valueAsNumber * SECOND)}
        />
      </div>
      <div className={styles.pair}>
        {sketches.map((sketch, index) => (
          <Section
            key={index}
            title={index === 0 ? 'A, pinned' : 'B, on the board'}
            aside={
              <Note>
                {plural(sketch.nodes, 'node')}
                {sketch.costPerHour > 0 && ` · ${perHour(sketch.costPerHour)}`}
              </Note>
            }
          >
            <MiniBoard sketch={sketch} />
          </Section>
        ))}
      </div>
    </>
  );
}

function SideBySide({ a, b }: { a: string; b: string }) {
  const [seeds, seedsChoice] = useSeeds([1, 5, 20, 100], 20);
  const analysis = useAnalysis('compare', { a, seeds });
  return (
    <>
      <div className={styles.controls}>
        <p>A and B on one playhead. The link holds both.</p>
        <WorkloadChoice />
        {seedsChoice}
        <Button icon={ArrowLeftRight} onClick={() => change({ text: a, pinned: b })}>
          Swap
        </Button>
        <Button icon={PinOff} onClick={() => change({ pinned: null })}>
          Unpin A
        </Button>
      </div>
      <div className={styles.pair}>
        <Section title="What it changes">
          <Answer of={analysis}>{(result) => <Differences result={result} />}</Answer>
        </Section>
        <Section title="From A’s text to B’s">
          <TextDiff a={a} b={b} />
        </Section>
      </div>
      <Boards a={a} b={b} />
    </>
  );
}

export function Compare() {
  const pinned = useDocument(({ work }) => work.pinned);
  const text = useRun(({ goodText }) => goodText);
  if (pinned !== null) return <SideBySide a={pinned} b={text} />;
  const pin = () => {
    change({ pinned: text });
    closeWhatIf();
    notify('Pinned as A. Change anything, then choose “Compare with A”.');
  };
  return (
    <div className={styles.invitation}>
      <Lead>What does a change cost? Pin the scenario as it is, change anything, and see both side by side.</Lead>
      <Button variant="primary" icon={Pin} onClick={pin}>
        Pin this as A
      </Button>
    </div>
  );
}

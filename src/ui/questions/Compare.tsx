import { ArrowLeftRight, Pin, PinOff } from 'lucide-react';
import { useState } from 'react';
import type { Comparison, Range } from '../../core/analysis/summary.ts';
import { SECOND } from '../../core/kube/time.ts';
import { Button } from '../kit/Button.tsx';
import { Badge, Lead, Note, Section, Table } from '../kit/text.tsx';
import { setText } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { usePinned } from '../state/pinned.ts';
import { useClock } from '../state/playback.ts';
import { useDuration, useRun } from '../state/run.ts';
import { scrub } from '../timeline/controls.ts';
import { PlaybackButtons } from '../timeline/Transport.tsx';
import { perHour, plural } from '../wording/amounts.ts';
import { nameOf } from '../wording/questions.ts';
import { Answer, SeedsChoice } from './Answer.tsx';
import { MEASURES, type Measure } from './measures.ts';
import { MiniBoard } from '../gallery/MiniBoard.tsx';
import styles from './questions.module.css';
import { TextDiff } from './TextDiff.tsx';
import { useAnalysis } from './useAnalysis.ts';
import { useSketches } from './useSketches.ts';
import { closeWhatIf } from './whatIf.ts';
import { useChosenOf, WorkloadChoice } from './WorkloadChoice.tsx';

function Difference({ measure: { format, moreIsBetter = false }, a, b }: { measure: Measure; a: Range; b: Range }) {
  const gain = b.mean - a.mean;
  if (format(Math.abs(gain)) === format(0)) return 'same';
  const better = gain > 0 === moreIsBetter;
  return (
    <Badge tone={better ? 'good' : 'bad'}>
      {gain > 0 ? '+' : '−'}
      {format(Math.abs(gain))}, {better ? 'better' : 'worse'}
    </Badge>
  );
}

function Differences({ result: { a, b } }: { result: Comparison }) {
  const workload = useChosenOf(b.workloads)?.workload;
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
          {MEASURES.map((measure) => {
            const [first, second] = [a, b].map((summary) =>
              measure.of(
                summary,
                summary.workloads.find((own) => own.workload === workload),
              ),
            );
            return (
              <tr key={measure.title}>
                <th scope="row">{measure.title}</th>
                {[first, second].map((range, index) => (
                  <td key={index} data-number>
                    {range ? measure.format(range.mean) : '–'}
                  </td>
                ))}
                <td data-number>{first && second && <Difference measure={measure} a={first} b={second} />}</td>
              </tr>
            );
          })}
        </tbody>
      </Table>
      <Note>
        Means over {plural(b.runs, 'seed')}.{workload && ` Skew and Ready are those of ${nameOf(workload)}.`}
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
  const [seeds, setSeeds] = useState(useRun(({ large }) => (large ? 1 : 20)));
  const analysis = useAnalysis('compare', { a, seeds });
  const swap = () => {
    usePinned.setState({ text: b });
    setText(a);
  };
  return (
    <>
      <div className={styles.controls}>
        <p>A and B on one playhead. The link holds both.</p>
        <WorkloadChoice />
        <SeedsChoice value={seeds} options={[1, 5, 20, 100]} onChange={setSeeds} />
        <Button icon={ArrowLeftRight} onClick={swap}>
          Swap
        </Button>
        <Button icon={PinOff} onClick={() => usePinned.setState({ text: null })}>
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
  const pinned = usePinned(({ text }) => text);
  const text = useRun(({ goodText }) => goodText);
  if (pinned !== null) return <SideBySide a={pinned} b={text} />;
  const pin = () => {
    usePinned.setState({ text });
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

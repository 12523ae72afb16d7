import { ChevronLeft, ChevronRight, Footprints, X } from 'lucide-react';
import { useState } from 'react';
import type { SolveId } from '../../../core/karpenter/state.ts';
import { formatClock } from '../../../core/kube/time.ts';
import { Button, IconButton } from '../../kit/Button.tsx';
import { Note, Section } from '../../kit/text.tsx';
import { useRecordQuery } from '../../state/query.ts';
import { listOf, plural } from '../../wording/amounts.ts';
import { byNumber } from './Refusals.tsx';
import styles from './solve.module.css';
import { StepView } from './StepView.tsx';

const LISTED_SOLVES = 5;

function Stepper({ solve, pod }: { solve: SolveId; pod: string | null }) {
  const [chosen, setChosen] = useState<number | null>(null);
  /** The step around which the worker was last asked for steps. */
  const [asked, setAsked] = useState<number | null>(null);
  const told = useRecordQuery('karpenterSolve', { solve, pod, index: asked });
  if (!told) return <Note>{told === null ? 'The run no longer has this solve.' : 'Replaying…'}</Note>;
  const { total, from, steps, pods, without, claimNames } = told;
  const index = Math.min(chosen ?? told.shown, total - 1);
  const step = steps[index - from];
  const go = (to: number) => {
    if (to < 0 || to >= total) return;
    setChosen(to);
    if (!steps[to - from]) setAsked(to);
  };
  return (
    <>
      <Note>
        {plural(pods, 'pod')}, largest first{without.length > 0 && `, as if ${listOf(without)} were gone`}. It ends with{' '}
        {plural(claimNames.length, 'new claim')}.
      </Note>
      <div className={styles.controls}>
        <IconButton
          icon={ChevronLeft}
          label="Previous step"
          aria-disabled={index === 0}
          onClick={() => go(index - 1)}
        />
        <input
          type="range"
          aria-label="Step of the solve"
          min={1}
          max={total}
          value={index + 1}
          onChange={({ target }) => go(target.valueAsNumber - 1)}
        />
        <IconButton
          icon={ChevronRight}
          label="Next step"
          aria-disabled={index === total - 1}
          onClick={() => go(index + 1)}
        />
        <span>
          {index + 1} of {total}
        </span>
      </div>
      {step ? (
        <StepView step={step} claimName={(number) => claimNames[number - 1] ?? byNumber(number)} />
      ) : (
        <Note>Replaying…</Note>
      )}
    </>
  );
}

/** A solve is replayed only on request, and then stays open while the run plays on. */
export function SolveSection({ solves, pod }: { solves: readonly SolveId[]; pod: string | null }) {
  const [open, setOpen] = useState<SolveId | null>(null);
  const others = solves.filter(({ number }) => number !== open?.number).slice(0, LISTED_SOLVES);
  const listed =
    open && solves.length <= 1 ? [open] : [...others, ...(open ? [open] : [])].sort((a, b) => b.number - a.number);
  if (listed.length === 0) return null;
  return (
    <Section title="How Karpenter planned">
      {listed.map((solve) => (
        <Button
          key={solve.number}
          small
          icon={solve === open ? X : Footprints}
          aria-expanded={solve === open}
          onClick={() => setOpen(solve === open ? null : solve)}
        >
          {solve === open ? 'Close' : 'Step through'} the solve at {formatClock(solve.at)}
        </Button>
      ))}
      {open && <Stepper key={open.number} solve={open} pod={pod} />}
    </Section>
  );
}

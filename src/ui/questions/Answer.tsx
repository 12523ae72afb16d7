import { useState, type ReactNode } from 'react';
import { Button } from '../kit/Button.tsx';
import { Select } from '../kit/fields.tsx';
import { useRun } from '../state/run.ts';
import { plural } from '../wording/amounts.ts';
import styles from './questions.module.css';
import type { Analysis } from './useAnalysis.ts';

/** An analysis's progress, with a way to stop it, and then its result. */
export function Answer<Result>({
  of: analysis,
  unit = 'run',
  children,
}: {
  of: Analysis<Result>;
  /** What its progress counts. */
  unit?: string;
  children: (result: Result) => ReactNode;
}) {
  if (analysis.status === 'done') return children(analysis.result);
  if (analysis.status === 'stopped') {
    return (
      <div className={styles.progress} role="alert">
        <p>{analysis.message}</p>
        <Button small onClick={analysis.retry}>
          Run again
        </Button>
      </div>
    );
  }
  const { done, planned } = analysis.progress;
  return (
    <div className={styles.progress}>
      <progress aria-label="Runs done" max={planned ?? undefined} value={planned === null ? undefined : done} />
      <p>{planned === null ? plural(done, unit) : `${done} of ${plural(planned, unit)}`}</p>
      <Button small onClick={analysis.cancel}>
        Cancel
      </Button>
    </div>
  );
}

/** A number of seeds, and the control that chooses it. A large cluster starts with the fewest. */
export function useSeeds(options: readonly [number, ...number[]], usual: number) {
  const [seeds, setSeeds] = useState(useRun(({ large }) => (large ? options[0] : usual)));
  const choice = (
    <Select
      aria-label="Seeds"
      value={String(seeds)}
      options={options.map((count) => ({ value: String(count), label: plural(count, 'seed') }))}
      onChange={(count) => setSeeds(Number(count))}
    />
  );
  return [seeds, choice] as const;
}

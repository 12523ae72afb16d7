import type { ReactNode } from 'react';
import type { Judgement } from '../../core/analysis/check.ts';
import { describeExpectation } from '../../core/kube/expectation.ts';
import { formatClock } from '../../core/kube/time.ts';
import { Button } from '../kit/Button.tsx';
import { Note, Verdict } from '../kit/text.tsx';
import { figure } from '../wording/questions.ts';
import { Answer } from './Answer.tsx';
import { openRun } from './openRun.ts';
import styles from './questions.module.css';
import { useAnalysis } from './useAnalysis.ts';

function Row({
  judgement: { expectation, failure, failedSeeds },
  children,
}: {
  judgement: Judgement;
  children: ReactNode;
}) {
  const share = expectation.seeds > 1 ? `Fails for ${failedSeeds} of ${expectation.seeds} seeds. ` : '';
  return (
    <li>
      <Verdict ok={failure === null} />
      <div>
        {describeExpectation(expectation)}
        {failure && (
          <Note>
            {share}With seed {failure.seed} at {formatClock(failure.time)},{' '}
            {failure.actual === null ? 'the workload does not exist' : `it is ${figure(failure.actual)}`}.
          </Note>
        )}
      </div>
      {failure && (
        <Button
          small
          onClick={() =>
            void openRun(
              { seed: failure.seed },
              failure.time,
              expectation.workload,
              'the moment at which the expectation fails',
            )
          }
        >
          Show
        </Button>
      )}
      {children}
    </li>
  );
}

/** Each of the scenario's expectations, passing or failing. */
export default function Judgements({ actions }: { actions?: (index: number) => ReactNode }) {
  const analysis = useAnalysis('check', {});
  return (
    <Answer of={analysis}>
      {(judgements) => (
        <ul className={styles.judgements} aria-label="Expectations">
          {judgements.map((judgement, index) => (
            <Row key={index} judgement={judgement}>
              {actions?.(index)}
            </Row>
          ))}
        </ul>
      )}
    </Answer>
  );
}

import type { ReactNode } from 'react';
import type { Judgement, ScenarioFault } from '../../core/analysis/check.ts';
import { describeExpectation, describeFailure } from '../../core/kube/expectation.ts';
import { Button } from '../kit/Button.tsx';
import { Note, Verdict } from '../kit/text.tsx';
import { Answer } from './Answer.tsx';
import { openRun } from './openRun.ts';
import styles from './questions.module.css';
import { useAnalysis } from './useAnalysis.ts';

interface RowProps {
  claim: string;
  /** Null if it passes. */
  failure: string | null;
  /** Opens the run in which it fails. */
  onShow?: () => void;
  children?: ReactNode;
}

function Row({ claim, failure, onShow, children }: RowProps) {
  return (
    <li>
      <Verdict ok={failure === null} />
      <div>
        {claim}
        {failure && <Note>{failure}</Note>}
      </div>
      {onShow && (
        <Button small onClick={onShow}>
          Show
        </Button>
      )}
      {children}
    </li>
  );
}

function judgementRow({ expectation, failure, failedSeeds }: Judgement): RowProps {
  const claim = describeExpectation(expectation);
  if (!failure) return { claim, failure: null };
  const share = expectation.seeds > 1 ? `Fails for ${failedSeeds} of ${expectation.seeds} seeds. ` : '';
  const what = 'the moment at which the expectation fails';
  const onShow = () => void openRun({ seed: failure.seed }, failure.time, expectation.workload, what);
  return { claim, failure: share + describeFailure(failure), onShow };
}

const faultRow = ({ path, message, moment }: ScenarioFault): RowProps => ({
  claim: message,
  failure: `Until ${path || 'this'} is mended, a pass proves nothing.`,
  onShow: moment ? () => void openRun({ seed: moment.seed }, moment.time, null, 'the moment of that event') : undefined,
});

/** Each of the scenario's expectations, passing or failing. */
export default function Judgements({ actions }: { actions?: (index: number) => ReactNode }) {
  const analysis = useAnalysis('check', {});
  return (
    <Answer of={analysis}>
      {({ judgements, faults }) => (
        <ul className={styles.judgements} aria-label="Expectations">
          {judgements.map((judgement, index) => (
            <Row key={index} {...judgementRow(judgement)}>
              {actions?.(index)}
            </Row>
          ))}
          {faults.map((fault) => (
            <Row key={fault.path + fault.message} {...faultRow(fault)} />
          ))}
        </ul>
      )}
    </Answer>
  );
}

import { Section } from '../kit/text.tsx';
import { useRun } from '../state/run.ts';
import { plural } from '../wording/amounts.ts';
import { WarningList } from '../kit/WarningList.tsx';

/** Beside every verdict: what was guessed, or is not simulated, and so could make it differ from a real cluster's. */
export function Guesses() {
  const assumptions = useRun(({ warnings }) => warnings).filter(
    ({ category }) => category === 'assumed' || category === 'notSimulated',
  );
  if (assumptions.length === 0) return null;
  return (
    <Section folded title={`This may rest on ${plural(assumptions.length, 'assumption')}`}>
      <WarningList warnings={assumptions} />
    </Section>
  );
}

import type { Problem } from '../../core/scenario/loadResult.ts';
import type { RunState } from '../state/run.ts';

interface ShownProblem extends Problem {
  readonly severity: 'error' | 'warning' | 'info';
}

const MOST_SHOWN = 200;

/** While there are errors, the warnings are about an older text and its lines. */
export function problemsOf({ errors, warnings }: Pick<RunState, 'errors' | 'warnings'>): ShownProblem[] {
  if (errors.length > 0) return errors.slice(0, MOST_SHOWN).map((error) => ({ ...error, severity: 'error' }));
  return warnings
    .slice(0, MOST_SHOWN)
    .map((warning) => ({ ...warning, severity: warning.category === 'converted' ? 'info' : 'warning' }));
}

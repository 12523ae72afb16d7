import type { CheckReport } from '../../core/analysis/checkReport.ts';
import { counted } from '../../core/analysis/words.ts';
import { describeFailure } from '../../core/kube/expectation.ts';
import { SECOND } from '../../core/kube/time.ts';
import type { Path } from '../../core/kube/written.ts';
import { asWritten } from '../../core/scenario/defaultNamespace.ts';
import { EntryReader } from '../../core/scenario/entries.ts';
import type { SourceFile, Warning } from '../../core/scenario/loadResult.ts';
import { subjectOf, warningNotes, type Location, type Result, type ResultSubject, type Suite } from './results.ts';

const RULES = {
  expectation: 'An expectation of the scenario does not hold',
  'scenario-fault': 'The run is not the one that was meant, so it proves nothing',
  strict: 'Something is not simulated, or is probably a slip',
  lesson: 'The lesson does not do what it says',
};

const verdict = (
  rule: keyof typeof RULES,
  passed: boolean,
  title: string,
  subject: ResultSubject,
  link?: string | null,
): Result => ({
  rule,
  outcome: passed ? 'passed' : 'failed',
  level: 'error',
  label: passed ? 'pass' : 'FAIL',
  title,
  subjects: [subject],
  link,
});

export function checkSuite(
  report: CheckReport,
  files: readonly SourceFile[],
  warnings: readonly Warning[],
): Omit<Suite, 'file'> {
  // A check has something to judge only if there is a Scenario.
  const { file, line, item } = new EntryReader()
    .parse(files.map(asWritten))
    .items.find(({ item }) => item.kind === 'Scenario')!;
  const placeOf = (...path: Path): Location => ({ file, line: line + item.lineOf(['spec', ...path]) });
  const results = [
    ...report.expectations.map(({ expectation, seeds, failedSeeds, failure }, index) => {
      const why = failure
        ? `${failedSeeds} of ${seeds} failed. ${describeFailure({ ...failure, time: failure.time * SECOND })}`
        : '';
      const subject = { name: `spec.expectations[${index}]`, why, place: placeOf('expectations', index) };
      return verdict('expectation', !failure, expectation, subject, failure?.link);
    }),
    ...report.faults.map(({ path, message, link }) => {
      const slip = warnings.find((warning) => warning.path === path && warning.message === message);
      const event = /^spec\.events\[(\d+)/.exec(path)?.[1];
      const subject = slip
        ? subjectOf(slip)
        : { name: path, why: message, place: event ? placeOf('events', Number(event)) : placeOf() };
      return verdict('scenario-fault', false, `${path || 'The scenario'} does not do what was meant`, subject, link);
    }),
    ...report.strictFailures.map((warning) => verdict('strict', false, warning.message, subjectOf(warning))),
    ...report.lessonFaults.map((why) => verdict('lesson', false, why, { name: '', why, place: placeOf('lesson') })),
  ];
  if (results.length === 0)
    results.push(
      verdict('lesson', true, 'The lesson does what it says', { name: '', why: '', place: placeOf('lesson') }),
    );
  const failed = results.filter(({ outcome }) => outcome === 'failed').length;
  return {
    summary: `${counted(results.length, 'check')}: ${results.length - failed} passed, ${failed} failed.`,
    results,
    rules: RULES,
    notes: warningNotes(warnings),
  };
}

import type { Problem, Warning } from '../../core/scenario/loadResult.ts';

export interface Location {
  /** As it was given; `-` is standard input. */
  readonly file: string;
  readonly line: number;
}

/** What a result is about: a workload, an expectation or a field. */
export interface ResultSubject {
  readonly name: string;
  readonly why: string;
  readonly place: Location;
}

/** One finding or verdict, in the terms that all of CI's formats share. */
export interface Result {
  readonly rule: string;
  /** `tolerated` is a finding that is milder than `--fail-on`, and `error` is input that could not be judged. */
  readonly outcome: 'passed' | 'tolerated' | 'failed' | 'error';
  readonly level: 'error' | 'warning' | 'note';
  /** Such as `HIGH` or `FAIL`. */
  readonly label: string;
  readonly title: string;
  readonly subjects: readonly ResultSubject[];
  /** Sentences that hold for all of its subjects, such as the fix. */
  readonly advice?: readonly string[];
  readonly patch?: string;
  readonly link?: string | null;
}

/** The answer for one scenario. */
export interface Suite {
  readonly file: string;
  readonly summary: string;
  readonly results: readonly Result[];
  /** What each rule looks for, by its name. */
  readonly rules?: Readonly<Record<string, string>>;
  /** What was left out or assumed. */
  readonly notes: readonly string[];
}

export type Format = (command: string, suites: readonly Suite[]) => string[];

export const describePlace = ({ file, line }: Location): string => `${file === '-' ? 'stdin' : file}:${line}`;

export const subjectOf = ({ file, line, path, message }: Problem): ResultSubject => ({
  name: path,
  why: message,
  place: { file, line },
});

/** Those that a verdict may rest on. */
export const warningNotes = (warnings: readonly Warning[]): string[] =>
  warnings
    .filter(({ category }) => category !== 'converted')
    .map((warning) => `${describePlace(warning)}: ${warning.path && `${warning.path}: `}${warning.message}`);

/** A report that is empty because its input is broken must not read as a clean one. */
export const refusedSuite = (file: string, errors: readonly Problem[]): Suite => ({
  file,
  summary: 'Nothing was judged, because the input is bad.',
  results: [
    {
      rule: 'bad-input',
      outcome: 'error',
      level: 'error',
      label: 'ERROR',
      title: 'The input is bad',
      subjects: errors.map(subjectOf),
    },
  ],
  notes: [],
});

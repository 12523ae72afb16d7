import type { Scenario } from '../kube/scenario.ts';

export interface SourceFile {
  readonly name: string;
  readonly text: string;
}

export interface Problem {
  readonly file: string;
  /** From 1. */
  readonly line: number;
  /** The field, as in `spec.template.spec.containers[0].name`; empty when no field is at fault. */
  readonly path: string;
  readonly message: string;
}

export interface Warning extends Problem {
  /** `notSimulated` names a field that affects placement; `assumed` marks a guess that verdicts may rest on. */
  readonly category: 'slip' | 'notSimulated' | 'assumed' | 'converted';
}

export interface Loaded {
  readonly ok: true;
  readonly scenario: Scenario;
  /** Top-level objects by kind. */
  readonly loaded: ReadonlyMap<string, number>;
  readonly ignored: ReadonlyMap<string, number>;
  readonly warnings: readonly Warning[];
}

export interface Refused {
  readonly ok: false;
  readonly errors: readonly Problem[];
}

export type LoadResult = Loaded | Refused;

import type { Ref } from '../../kube/meta.ts';
import type { Severity } from '../../kube/severity.ts';
import type { Millis } from '../../kube/time.ts';
import type { RunRecipe } from '../replay.ts';

/** A run that shows a finding, and the moment to look at. */
export interface Showing extends RunRecipe {
  readonly time: Millis;
}

/** One of the workloads, or other objects, that a finding is about. */
export interface FindingInstance {
  readonly object: Ref;
  readonly name: string;
  readonly why: string;
  readonly nodes: readonly string[];
  readonly run: Showing;
}

export interface Finding {
  /** The same for the same cause in every audit of a cluster. */
  readonly id: string;
  readonly rule: string;
  readonly severity: Severity;
  readonly title: string;
  /** The workloads hit, worst first, and then any other object concerned. */
  readonly objects: readonly Ref[];
  readonly why: string;
  readonly fix: string;
  readonly instances: readonly [FindingInstance, ...FindingInstance[]];
}

/** What would be a finding, had an annotation not accepted it. */
export interface Accepted {
  readonly rule: string;
  readonly object: Ref;
  readonly reason: string;
}

/** A rule's verdict on one object, by which one audit is compared with another. */
export interface Known {
  readonly rule: string;
  readonly object: Ref;
  readonly severity: Severity;
}

export interface NotJudged {
  readonly object: Ref;
  readonly reason: string;
}

export interface Audit {
  /** The moment that was judged. */
  readonly at: Millis;
  readonly workloads: number;
  readonly nodes: number;
  /** Worst first. */
  readonly findings: readonly Finding[];
  readonly accepted: readonly Accepted[];
  /** What was left out because the baseline has it too. */
  readonly known: readonly Known[];
  readonly notJudged: readonly NotJudged[];
  /** The rules that have yet to run, while findings still stream in. */
  readonly rulesLeft: number;
}

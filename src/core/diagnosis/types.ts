/** One reason in a FailedScheduling or NotTriggerScaleUp message. */
export interface Clause {
  /** Nodes, or for NotTriggerScaleUp node groups. Null when the reason stands for all of them. */
  readonly count: number | null;
  readonly text: string;
  /** The scheduler's plugin that gives this reason. Null for any other reason. */
  readonly plugin: string | null;
  readonly meaning: string;
}

/** One filter, and the nodes that fell at it. */
export interface FilterStage {
  readonly plugin: string | null;
  readonly label: string;
  /** Between `least` and `most`, which differ when the message does not tell whether its counts overlap. */
  readonly lost: number;
  readonly least: number;
  readonly most: number;
  readonly clauses: readonly Clause[];
}

export interface LikelyCause {
  readonly title: string;
  readonly why: string;
  /** Commands whose output confirms this cause or rules it out. */
  readonly next: readonly string[];
  /** The name of the lesson that teaches it, if one does. */
  readonly lesson: string | null;
  /** Failing that, the example that shows it: its file's name, without `.yaml`. */
  readonly example: string | null;
}

export interface PastedLine {
  readonly file: string;
  readonly line: number;
  readonly text: string;
}

/** A known line of a log or an event, in plain words. */
export interface Observation extends PastedLine {
  readonly meaning: string;
  /** How many lines said the same. */
  readonly times: number;
}

/** The described pods and nodes, as a scenario. */
export interface DescribedBoard {
  readonly scenario: string;
  /** The Pending pod that `nodes` is about. */
  readonly pod: string | null;
  /** Every filter that refuses the pod, and not only the first. None means that it fits. */
  readonly nodes: readonly { readonly name: string; readonly failures: readonly string[] }[];
  /** What the scenario lacks or assumes. */
  readonly notShown: readonly string[];
}

/** The fields of `skewlab diagnose --json`. */
export interface Diagnosis {
  readonly summary: string;
  /** `namespace/name`, or the name alone where the text gives no namespace. */
  readonly pod: string | null;
  /** The filter sentence of the newest FailedScheduling message. */
  readonly message: string | null;
  /** How many nodes that message counts. */
  readonly nodes: number | null;
  readonly clauses: readonly Clause[];
  /** In the order in which the scheduler runs its filters. */
  readonly funnel: readonly FilterStage[];
  readonly preemption: readonly Clause[];
  /** The clauses of the pod's newest NotTriggerScaleUp message. */
  readonly scaleUp: readonly Clause[];
  /** The likeliest first. */
  readonly causes: readonly LikelyCause[];
  readonly observations: readonly Observation[];
  /** Other pods with a FailedScheduling message. */
  readonly otherPods: readonly string[];
  readonly board: DescribedBoard | null;
  /** What else to paste, and what could not be used. */
  readonly notes: readonly string[];
  /** How many lines were not understood, and the first of them. They play no part in the rest. */
  readonly unknown: { readonly count: number; readonly lines: readonly PastedLine[] };
}

import type { AuditReport } from '../core/analysis/audit/report.ts';
import type { CheckReport } from '../core/analysis/checkReport.ts';
import { explain as explainAt } from '../core/analysis/explain.ts';
import { QuestionError } from '../core/analysis/questionError.ts';
import { diagnose as diagnoseFiles } from '../core/diagnosis/diagnose.ts';
import type { Diagnosis } from '../core/diagnosis/types.ts';
import { joinFiles } from '../core/scenario/joinFiles.ts';
import type { Scenario } from '../core/kube/scenario.ts';
import { LimitError, LIMITS } from '../core/kube/limits.ts';
import { formatDuration, parseDuration } from '../core/kube/time.ts';
import { lacksNodes } from '../core/scenario/lacksNodes.ts';
import { loadScenario } from '../core/scenario/load.ts';
import type { Problem, SourceFile, Warning } from '../core/scenario/loadResult.ts';
import type { Explanation } from '../core/scheduler/explainScenario.ts';
import { runScenario, type RunReport } from '../core/simulation/report.ts';

export type { AuditReport, CheckReport, Diagnosis, Explanation, Problem, RunReport, SourceFile, Warning };

/** What `skewlab validate` reports. Pass it to `audit`, `run`, `explain` and `check`, as often as you like. */
export interface LoadedScenario {
  /** Top-level objects by kind. */
  readonly loaded: Readonly<Record<string, number>>;
  readonly ignored: Readonly<Record<string, number>>;
  readonly warnings: readonly Warning[];
}

/** Bad input: whatever makes the command exit with status 2. */
export class ScenarioError extends Error {
  override name = 'ScenarioError';
  /** With file, line and field, when the fault is in the text. */
  readonly errors: readonly Problem[];

  constructor(message: string, errors: readonly Problem[] = []) {
    super(message);
    this.errors = errors;
  }
}

function rethrow(error: unknown): never {
  throw error instanceof LimitError || error instanceof QuestionError ? new ScenarioError(error.message) : error;
}

/** Does the work, with any bad input that it meets thrown as a `ScenarioError`. */
function asking<Answer>(work: () => Answer): Answer {
  try {
    return work();
  } catch (error) {
    rethrow(error);
  }
}

interface Model {
  readonly scenario: Scenario;
  readonly files: readonly SourceFile[];
}

// Kept out of sight, so that the simulator's own model is no part of the library's promise.
const models = new WeakMap<LoadedScenario, Model>();

function modelOf(scenario: LoadedScenario): Model {
  const model = models.get(scenario);
  if (!model) throw new TypeError('Pass the object that load() returned.');
  return model;
}

/** Reads a text, or several files that form one scenario. */
export function load(source: string | readonly SourceFile[]): LoadedScenario {
  const files = typeof source === 'string' ? [{ name: 'scenario', text: source }] : source;
  const result = loadScenario(files);
  if (!result.ok) {
    const lines = result.errors.map(
      ({ file, line, path, message }) => `${file}:${line}: ${path && `${path}: `}${message}`,
    );
    throw new ScenarioError(lines.join('\n'), result.errors);
  }
  const { loaded, ignored, warnings } = result;
  const scenario = { loaded: Object.fromEntries(loaded), ignored: Object.fromEntries(ignored), warnings };
  models.set(scenario, { scenario: result.scenario, files });
  return scenario;
}

function endOf(text: string | undefined, option: string): number | undefined {
  if (text === undefined) return undefined;
  const end = parseDuration(text);
  if (end !== null && end >= 0 && end <= LIMITS.duration) return end;
  throw new ScenarioError(
    `${option} must be a duration such as 90s or 1h30m, up to ${formatDuration(LIMITS.duration)}.`,
  );
}

/** Simulates, and returns the state at the end. `until` is a duration such as `1h30m`. */
export function run(scenario: LoadedScenario, { seed, until }: { seed?: number; until?: string } = {}): RunReport {
  if (seed !== undefined && !Number.isInteger(seed)) throw new ScenarioError('seed must be a whole number.');
  return asking(() => runScenario(modelOf(scenario).scenario, { seed, until: endOf(until, 'until') }));
}

/**
 * Runs one scheduling attempt for `pod`, as `namespace/name`, or for a pod of `workload`, as `Kind/name`, or else for
 * the last Pod that has no node. With a workload, or `at` such as `10m`, the scenario is first played until then.
 */
export function explain(
  scenario: LoadedScenario,
  { pod, workload, at }: { pod?: string; workload?: string; at?: string } = {},
): Explanation {
  return asking(() => explainAt(modelOf(scenario).scenario, { pod, workload, at: endOf(at, 'at') }));
}

/** Reads what `kubectl describe`, `kubectl get events` or an autoscaler printed, and says why a pod waits. */
export function diagnose(source: string | readonly SourceFile[], options: { pod?: string } = {}): Diagnosis {
  return asking(() => diagnoseFiles(typeof source === 'string' ? [{ name: 'text', text: source }] : source, options));
}

/** Judges the scenario's expectations. A failure's link is a fragment, or a whole address if `base` says where the page is. */
export async function check(
  scenario: LoadedScenario,
  { base = '', strict = false }: { base?: string; strict?: boolean } = {},
): Promise<CheckReport> {
  const { checkReport } = await import('../core/analysis/checkReport.ts');
  return checkReport(joinFiles(modelOf(scenario).files), scenario.warnings, { base, strict }).catch(rethrow);
}

export interface AuditOptions {
  /** The time to judge, as a duration such as `10m`. By default the start. */
  at?: string;
  /** An earlier report, whose findings are left out. */
  baseline?: AuditReport;
  /** Whether to add the starter cluster. By default it is added when there are no nodes. */
  starter?: boolean;
  /** Whether to prove a fix for each finding. */
  prove?: boolean;
  /** Where the page is, to add a link to each finding's run. */
  base?: string;
}

/** Finds what is at risk, worst first. */
export async function audit(scenario: LoadedScenario, options: AuditOptions = {}): Promise<AuditReport> {
  const [{ auditReport }, { withStarter }] = await Promise.all([
    import('../core/analysis/audit/report.ts'),
    import('../core/scenario/import/withStarter.ts'),
  ]);
  const given = { ...modelOf(scenario), warnings: scenario.warnings };
  const { at, baseline, starter = lacksNodes(given.scenario), prove, base } = options;
  const model = starter ? withStarter(given) : given;
  return asking(() =>
    auditReport(model.files, model.scenario, {
      at: endOf(at, 'at'),
      warnings: model.warnings,
      baseline: baseline && [baseline],
      linkBase: base,
      prove: prove ? ({ instances }) => instances.map(({ object }) => object) : undefined,
    }),
  );
}

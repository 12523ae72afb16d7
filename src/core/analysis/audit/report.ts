import type { Ref } from '../../kube/meta.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { SEVERITIES, type Severity } from '../../kube/severity.ts';
import { SECOND, type Millis } from '../../kube/time.ts';
import { listAt, stringAt, valueAt, type Written } from '../../kube/written.ts';
import { leftOutNote } from '../../scenario/assemble/nodeGroups.ts';
import { eventOf } from '../../scenario/edits/acts.ts';
import { joinFiles } from '../../scenario/joinFiles.ts';
import type { SourceFile, Warning } from '../../scenario/loadResult.ts';
import { linkToRun } from '../checkReport.ts';
import { QuestionError } from '../questionError.ts';
import { counted } from '../words.ts';
import { audit } from './audit.ts';
import type { Accepted, Audit, Finding, Known, NotJudged } from './finding.ts';
import { proveFix } from './prove.ts';
import { RULES } from './rules.ts';
import { sourcesOf, type ObjectLocation } from './sources.ts';

export interface ProofReport {
  object: Ref;
  tried: number;
  seeds: number;
  notTried: string | null;
  /** Null when no change that was tried works. `brings` holds the titles of milder findings that come with it. */
  fix: { title: string; caution: string | null; patch: string; brings: readonly string[] } | null;
}

export interface FindingReport extends Omit<Finding, 'instances'> {
  /** Of those of its objects that the files hold, in the same order. */
  locations: ObjectLocation[];
  /** A sentence for each workload hit. */
  instances: { object: Ref; name: string; why: string; nodes: readonly string[] }[];
  /** Events that show the first of them, to add to the scenario, and the second at which to look. */
  run: { events: Written[]; time: number };
  /** To that run, if links were asked for. Null for a text that is too long for one. */
  link?: string | null;
  proof?: ProofReport;
}

/** What `skewlab audit --json` prints. */
export interface AuditReport {
  /** The second that was judged. */
  at: number;
  workloads: number;
  nodes: number;
  findings: FindingReport[];
  accepted: readonly Accepted[];
  /** What was left out because the baseline has it too. */
  known: readonly Known[];
  notJudged: readonly NotJudged[];
}

export interface ReportOptions {
  /** The loader's. What they say is not simulated was not judged either. */
  readonly warnings?: readonly Warning[];
  readonly at?: Millis;
  /** Earlier reports, as they were read from JSON. */
  readonly baseline?: readonly unknown[];
  /** Where the page is, to add a link to each finding's run. */
  readonly linkBase?: string;
  /** The workloads of a finding for one of which a fix is to be proved. `rank` counts from 1. */
  readonly prove?: (finding: Finding, rank: number) => readonly Ref[];
  /** After each rule and each proof. */
  readonly onStep?: (soFar: () => AuditReport, toGo: string) => void;
}

const OBJECTS_TRIED = 5;

function verdictsIn(report: unknown): Known[] {
  if (!Array.isArray(valueAt(report, ['findings'])))
    throw new QuestionError('The baseline has no findings list. Give what an earlier audit printed with --json.');
  const verdictOf = (about: unknown, object: unknown): Known | [] => {
    const [rule, severity] = [stringAt(about, ['rule']), stringAt(about, ['severity']) as Severity];
    return typeof object === 'string' && SEVERITIES.includes(severity) ? { rule, object, severity } : [];
  };
  return [
    ...listAt(report, ['findings']).flatMap((finding) =>
      listAt(finding, ['objects']).flatMap((object) => verdictOf(finding, object)),
    ),
    ...listAt(report, ['known']).flatMap((known) => verdictOf(known, valueAt(known, ['object']))),
  ];
}

/** For the first of these objects that has a change to try. */
function proofOf(
  text: string,
  rule: string,
  [object = '', ...others]: readonly Ref[],
  at: Millis | undefined,
): ProofReport {
  const { fix, ...search } = proveFix(text, { rule, object, at });
  if (search.tried === 0 && others.length > 0) return proofOf(text, rule, others, at);
  return {
    object,
    ...search,
    fix: fix && { title: fix.title, caution: fix.caution, patch: fix.patch, brings: fix.brings },
  };
}

export function auditReport(
  files: readonly SourceFile[],
  scenario: Scenario,
  options: ReportOptions = {},
): AuditReport {
  const { at, linkBase, prove, onStep } = options;
  const text = joinFiles(files);
  const proofs = new Map<Finding, ProofReport>();
  let sources: ReturnType<typeof sourcesOf> | undefined;

  function reportOf({ rulesLeft, ...result }: Audit, base?: string): AuditReport {
    const { locate, unread } = (sources ??= sourcesOf(files));
    const findings = result.findings.map((finding): FindingReport => {
      const [[{ run }], proof] = [finding.instances, proofs.get(finding)];
      return {
        ...finding,
        locations: finding.objects.flatMap((object) => locate(object) ?? []),
        instances: finding.instances.map(({ run: _run, ...instance }) => instance),
        run: {
          events: run.stress?.events.map((event) => eventOf(event.action, event.at)) ?? [],
          time: run.time / SECOND,
        },
        ...(base !== undefined && { link: linkToRun(base, text, run, run.time / SECOND) }),
        ...(proof && { proof }),
      };
    });
    const whole = `Scenario/${scenario.name}`;
    const unsimulated = new Set(
      options.warnings?.flatMap(({ category, message }) => (category === 'notSimulated' ? message : [])),
    );
    for (const { reason } of unread) unsimulated.delete(reason);
    // The audit names each of these groups itself.
    unsimulated.delete(leftOutNote(scenario.unseenGroups));
    const unrun = RULES.slice(RULES.length - rulesLeft).map(({ name }) => name);
    const left = rulesLeft > 0 ? [{ object: whole, reason: `These rules have not run: ${unrun.join(', ')}.` }] : [];
    return {
      ...result,
      at: result.at / SECOND,
      findings,
      notJudged: [
        ...left,
        ...unread,
        ...result.notJudged,
        ...Array.from(unsimulated, (reason) => ({ object: whole, reason })),
      ],
    };
  }

  const result = audit(scenario, { at, baseline: options.baseline?.flatMap(verdictsIn) }, (soFar) =>
    onStep?.(() => reportOf(soFar), counted(soFar.rulesLeft, 'rule')),
  );
  const wanted = result.findings.flatMap((finding, index) => {
    const objects = prove?.(finding, index + 1) ?? [];
    return objects.length > 0 ? { finding, objects: objects.slice(0, OBJECTS_TRIED) } : [];
  });
  for (const { finding, objects } of wanted) {
    onStep?.(() => reportOf(result), counted(wanted.length - proofs.size, 'proof'));
    proofs.set(finding, proofOf(text, finding.rule, objects, at));
  }
  return reportOf(result, linkBase);
}

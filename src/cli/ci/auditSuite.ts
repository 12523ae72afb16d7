import type { AuditReport, FindingReport } from '../../core/analysis/audit/report.ts';
import { RULES } from '../../core/analysis/audit/rules.ts';
import { isAtLeast, type Severity } from '../../core/kube/severity.ts';
import type { SourceFile, Warning } from '../../core/scenario/loadResult.ts';
import { auditSummary, describeNotJudged, describeProof } from '../auditText.ts';
import { warningNotes, type Location, type Result, type Suite } from './results.ts';

const LEVELS = { critical: 'error', high: 'error', medium: 'warning', low: 'note' } as const;

function resultOf(finding: FindingReport, failOn: Severity, nowhere: Location): Result {
  const { rule, severity, title, why, instances, locations, fix, proof, link } = finding;
  const placeOf = (ref: string): Location => {
    const { file, line } = locations.find(({ object }) => object === ref) ?? locations[0] ?? nowhere;
    return { file, line };
  };
  return {
    rule,
    outcome: isAtLeast(severity, failOn) ? 'failed' : 'tolerated',
    level: LEVELS[severity],
    label: severity.toUpperCase(),
    title,
    subjects: instances.map(({ object, why }) => ({ name: object, why, place: placeOf(object) })),
    advice: [
      ...(why.startsWith(instances[0]!.why) ? [] : [why]),
      `Fix: ${fix}`,
      ...(proof ? [describeProof(proof)] : []),
    ],
    patch: proof?.fix?.patch,
    link,
  };
}

export function auditSuite(
  report: AuditReport,
  files: readonly SourceFile[],
  warnings: readonly Warning[],
  failOn: Severity = 'low',
): Omit<Suite, 'file'> {
  const { findings, accepted, notJudged } = report;
  const clean = RULES.filter(({ name }) => !findings.some(({ rule }) => rule === name));
  return {
    summary: auditSummary(report),
    results: [
      ...findings.map((finding) => resultOf(finding, failOn, { file: files[0]!.name, line: 1 })),
      ...clean.map(({ name }): Result => ({
        rule: name,
        outcome: 'passed',
        level: 'note',
        label: 'pass',
        title: name,
        subjects: [],
      })),
    ],
    rules: Object.fromEntries(RULES.map(({ name, summary }) => [name, summary])),
    notes: [
      ...describeNotJudged(notJudged, false).map((note) => `Not judged: ${note}`),
      ...accepted.map(({ rule, object, reason }) => `Accepted, ${rule} of ${object}: ${reason}`),
      ...warningNotes(warnings),
    ],
  };
}

import type { NotJudged } from '../core/analysis/audit/finding.ts';
import type { AuditReport, FindingReport, ProofReport } from '../core/analysis/audit/report.ts';
import { counted, listed } from '../core/analysis/words.ts';
import { groupBy } from '../core/kube/groupBy.ts';
import { parseRef } from '../core/kube/meta.ts';
import { SEVERITIES } from '../core/kube/severity.ts';
import { formatClock, SECOND } from '../core/kube/time.ts';
import { INDENT, wrapped } from './layout.ts';

/** Without `--all`, findings are given in full, then by title, within so many lines, and the rest are counted. */
const LINES = { full: 56, titles: 64, notJudged: 6 };

export function describeProof({ object, tried, seeds, notTried, fix }: ProofReport): string {
  if (!fix) {
    const failure = tried > 0 ? `None of the ${counted(tried, 'change')} tried cures ${object}.` : '';
    return `Not proved: ${[failure, notTried].filter(Boolean).join(' ') || 'No change to the text bears on this.'}`;
  }
  const notes = [fix.caution, ...fix.brings.map((title) => `It brings a milder finding: ${title}.`)];
  return [`Proved in ${counted(seeds, 'seed')}: ${fix.title}.`, ...notes].filter(Boolean).join(' ');
}

const proofLines = (proof: ProofReport): string[] => [
  ...wrapped(describeProof(proof)),
  ...(proof.fix?.patch.trimEnd().split('\n') ?? []).map((line) => INDENT + INDENT + line),
];

const heading = ({ severity, title, rule }: FindingReport, rank: number) =>
  `${`${rank}.`.padEnd(INDENT.length - 1)} ${severity.toUpperCase()}  ${title}  [${rule}]`;

function findingLines(finding: FindingReport, rank: number, all: boolean): string[] {
  const { instances, why, fix, locations, link, proof } = finding;
  const [location] = locations;
  const where = location ? ` (${location.file}:${location.line})` : '';
  const subjects = instances.length > 1 ? instances.map(({ name }) => name) : instances.map(({ object }) => object);
  return [
    '',
    heading(finding, rank),
    ...wrapped(instances.length > 1 ? listed(subjects, all ? Infinity : 6) : subjects.join() + where),
    ...wrapped(why),
    ...(all ? instances.slice(1).flatMap((instance) => wrapped(instance.why)) : []),
    ...wrapped(`Fix: ${fix}`),
    ...(link === undefined ? [] : [`${INDENT}Watch: ${link ?? 'the scenario is too long for a link.'}`]),
    ...(proof ? proofLines(proof) : []),
  ];
}

function rankedLines(findings: readonly FindingReport[], all: boolean): string[] {
  const isProving = findings.some(({ proof }) => proof);
  const lines: string[] = [];
  let inFull = true;
  for (const [index, finding] of findings.entries()) {
    const full = findingLines(finding, index + 1, all);
    if (isProving) lines.push(...(finding.proof ? full : []));
    else if (all || (inFull && lines.length + full.length <= LINES.full)) lines.push(...full);
    else if (lines.length >= LINES.titles)
      return [...lines, `And ${findings.length - index} more. --all gives every one in full.`];
    else {
      lines.push(...(inFull ? [''] : []), heading(finding, index + 1));
      inFull = false;
    }
  }
  return lines;
}

/** A sentence for each reason. */
export const describeNotJudged = (notJudged: readonly NotJudged[], all: boolean): string[] =>
  Array.from(
    groupBy(notJudged, ({ reason }) => reason),
    ([reason, alike]) => {
      const names = alike
        .filter(({ object }) => !object.startsWith('Scenario/'))
        .map(({ object }) => (all ? object : parseRef(object).name));
      return `${names.length > 0 ? `${listed(names, all ? Infinity : 2)}: ` : ''}${reason}`;
    },
  );

function notJudgedLines(notJudged: readonly NotJudged[], all: boolean): string[] {
  const lines = describeNotJudged(notJudged, all).map((line) => INDENT + line);
  const shown = all ? lines : lines.slice(0, LINES.notJudged);
  const rest =
    lines.length > shown.length ? [`${INDENT}And ${lines.length - shown.length} more, which --all lists.`] : [];
  return lines.length > 0 ? ['', 'Not judged:', ...shown, ...rest] : [];
}

export function auditSummary({ at, workloads, nodes, findings, accepted, known }: AuditReport): string {
  const counts = SEVERITIES.flatMap((severity) => {
    const { length } = findings.filter((finding) => finding.severity === severity);
    return length > 0 ? `${length} ${severity}` : [];
  });
  const verdict =
    findings.length > 0
      ? `${counted(findings.length, 'finding')}: ${counts.join(', ')}`
      : `no ${known.length > 0 ? 'new ' : ''}finding`;
  const asides = [
    known.length > 0 && `${known.length} in the baseline`,
    accepted.length > 0 && `${accepted.length} accepted`,
  ].filter(Boolean);
  return `${counted(workloads, 'workload')} on ${counted(nodes, 'node')} at ${formatClock(at * SECOND)}, ${verdict}.${asides.length > 0 ? ` Left out: ${asides.join(', ')}.` : ''}`;
}

export function auditText(report: AuditReport, all: boolean): string[] {
  const { findings, accepted, notJudged } = report;
  const offersMore = findings.length > 0 && !findings.some(({ proof }) => proof);
  return [
    auditSummary(report),
    ...rankedLines(findings, all),
    ...(all && accepted.length > 0
      ? ['', 'Accepted:', ...accepted.map(({ rule, object, reason }) => `${INDENT}${object} [${rule}]: ${reason}`)]
      : []),
    ...notJudgedLines(notJudged, all),
    ...(offersMore
      ? ['', '--prove N proves a fix for finding N and prints its patch. --links adds a run that shows each.']
      : []),
  ];
}

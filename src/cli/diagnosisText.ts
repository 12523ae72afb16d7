import { counted } from '../core/analysis/words.ts';
import type { Clause, DescribedBoard, Diagnosis, FilterStage } from '../core/diagnosis/types.ts';
import { groupBy } from '../core/kube/groupBy.ts';
import { FIRST_FAILURE_ONLY } from '../core/kube/kubectlOutput.ts';
import { INDENT, firstOf, table, wrapped } from './layout.ts';

const BAR = 24;
const SHOWN = { causes: 6, observations: 10, nodeKinds: 12, unknown: 5, pods: 8 };

const section = (title: string, lines: readonly string[]) => (lines.length > 0 ? ['', title, ...lines] : []);

const clauseLines = ({ count, text, meaning }: Clause) => [
  `${INDENT}${count ?? 'all'} ${text}`,
  ...wrapped(meaning, INDENT + INDENT),
];

function funnelLines(nodes: number, funnel: readonly FilterStage[]): string[] {
  const width = Math.min(BAR, nodes);
  const cells = (count: number) => Math.ceil((count * width) / nodes);
  let left = nodes;
  const rows = funnel.map(({ label, plugin, lost, least, most }) => {
    const before = cells(left);
    left = Math.max(0, left - lost);
    const bar = '#'.repeat(cells(left)) + 'x'.repeat(Math.max(1, before - cells(left)));
    return [label, plugin, bar, least === most ? lost : `${least} to ${most}`];
  });
  return table(['FILTER', 'PLUGIN', `${nodes} AT FIRST`, 'FELL'], rows);
}

function nodeLines({ pod, nodes }: DescribedBoard): string[] {
  const kinds = [...groupBy(nodes, ({ failures }) => failures.join('; ') || 'passes all that describe shows')];
  return firstOf(pod ? kinds : [], SHOWN.nodeKinds, ([failures, [{ name }, ...others]]) =>
    wrapped(`${name}${others.length > 0 ? ` and ${others.length} more` : ''}: ${failures}`),
  );
}

/** `base` is where the page is, for the links to lessons and examples. */
export function diagnosisText(diagnosis: Diagnosis, base: string): string[] {
  const { summary, nodes, funnel, preemption, scaleUp, causes, observations, otherPods, board, notes, unknown } =
    diagnosis;
  const causeLines = firstOf(causes, SHOWN.causes, ({ title, why, next, lesson, example }, index) => [
    `${`${index + 1}.`.padEnd(INDENT.length)}${title}`,
    ...wrapped(why),
    ...next.map((command) => `${INDENT}$ ${command}`),
    ...(lesson ? [`${INDENT}Lesson: ${base}#lesson=${lesson}`] : []),
    ...(example ? [`${INDENT}Example: ${base}#example=${example}`] : []),
  ]);
  return [
    summary,
    ...funnelLines(nodes ?? 0, funnel),
    ...(funnel.some(({ clauses }) => clauses.some(({ count }) => count !== null))
      ? ['', ...wrapped(FIRST_FAILURE_ONLY, '')]
      : []),
    ...section('Likely causes:', causeLines),
    ...section(
      'The scheduler’s reasons, by nodes:',
      funnel.flatMap(({ clauses }) => clauses.flatMap(clauseLines)),
    ),
    ...section('Preemption, by nodes:', preemption.flatMap(clauseLines)),
    ...section('The autoscaler’s reasons, by node groups:', scaleUp.flatMap(clauseLines)),
    ...section('Every filter that each described node fails:', board ? nodeLines(board) : []),
    ...section(
      'The logs and events say:',
      firstOf(observations, SHOWN.observations, ({ meaning, times }) =>
        wrapped(times > 1 ? `${meaning} (${times} times)` : meaning),
      ),
    ),
    ...section(
      '--scenario prints the described cluster as a scenario. It lacks this:',
      board?.notShown.flatMap((gap) => wrapped(gap)) ?? [],
    ),
    ...section(
      'Other pods that were refused, for --pod:',
      firstOf(otherPods, SHOWN.pods, (pod) => [INDENT + pod]),
    ),
    ...notes.flatMap((note) => ['', ...wrapped(note, '')]),
    ...section(
      `Skewlab does not know ${counted(unknown.count, 'line')}, and made no use of ${unknown.count === 1 ? 'it' : 'them'}:`,
      unknown.lines
        .slice(0, SHOWN.unknown)
        .map(({ file, line, text }) => `${INDENT}${file}:${line}: ${text.slice(0, 100)}`),
    ),
  ];
}

import { printable } from '../terminal.ts';
import { describePlace, type Format, type Result, type ResultSubject, type Suite } from './results.ts';

/** GitHub refuses a comment of more than 65,536 characters. */
const LONGEST = { comment: 60_000, link: 8_000 };
const SHOWN = { subjects: 10, notes: 20 };

const fenceFor = (text: string, shortest: number) =>
  '`'.repeat((text.match(/`+/g) ?? []).reduce((longest, run) => Math.max(longest, run.length + 1), shortest));

function code(text: string): string {
  const [fence, pad] = [fenceFor(text, 1), text.includes('`') ? ' ' : ''];
  return fence + pad + printable(text) + pad + fence;
}

/** Markup, HTML, maths, an address, an emoji, a mention, or an issue's number. */
const ACTIVE = /[\\`*_~[\]<>&|@#]|\$\D|:\/\/|www\.|:[\w+-]+:/i;
const BLOCK_MARKER = /^(\d+[.)]|[-+=]+)$/;

/** A backslash does not stop a mention, so a word that could do anything goes in a code span. */
const plain = (text: string): string =>
  printable(text)
    .trim()
    .split(' ')
    .map((word, index) => (ACTIVE.test(word) || (index === 0 && BLOCK_MARKER.test(word)) ? code(word) : word))
    .join(' ');

const bullets = (items: readonly string[], most: number) => [
  ...items.slice(0, most).map((item) => `- ${item}`),
  ...(items.length > most ? [`- And ${items.length - most} more.`] : []),
];

const subjectLine = ({ name, why, place }: ResultSubject) =>
  `${name && `${code(name)} at `}${code(describePlace(place))}: ${plain(why)}`;

function resultLines({ label, title, rule, subjects, advice = [], patch, link }: Result): string[] {
  const fence = fenceFor(patch ?? '', 3);
  return [
    '',
    `### ${label}: ${plain(title)}`,
    '',
    ...bullets(subjects.map(subjectLine), SHOWN.subjects),
    ...advice.flatMap((sentence) => ['', plain(sentence)]),
    ...(patch ? ['', `${fence}yaml`, ...patch.trimEnd().split('\n'), fence] : []),
    '',
    `Rule ${code(rule)}.${link ? (link.length > LONGEST.link ? ' Its link is too long for a comment.' : ` [Watch it](<${link}>).`) : ''}`,
  ];
}

function suiteParts(command: string, { file, summary, results, notes }: Suite, isOneOfMany: boolean): string[][] {
  const passed = results.filter(({ outcome, subjects }) => outcome === 'passed' && subjects.length > 0);
  const folded = (title: string, items: readonly string[]) =>
    items.length > 0
      ? [
          [
            '',
            `<details><summary>${title} (${items.length})</summary>`,
            '',
            ...bullets(items, SHOWN.notes),
            '',
            '</details>',
          ],
        ]
      : [];
  return [
    ['', `## Skewlab ${command}${isOneOfMany ? ` of ${code(file)}` : ''}`, '', plain(summary)],
    ...results.filter(({ outcome }) => outcome !== 'passed').map(resultLines),
    ...folded(
      'Passed',
      passed.map(({ title }) => plain(title)),
    ),
    ...folded('Left out or assumed', notes.map(plain)),
  ];
}

export const markdown: Format = (command, suites) => {
  const lines: string[] = [];
  let size = 0;
  for (const part of suites.flatMap((suite) => suiteParts(command, suite, suites.length > 1))) {
    size += part.join('\n').length + 1;
    if (size > LONGEST.comment)
      return [...lines.slice(1), '', 'The rest is too long for a comment. `--json` has it all.'];
    lines.push(...part);
  }
  return lines.slice(1);
};

// npm run bench -- [--real-rate PLAIN,SPREAD,ANTI] [--markdown] [WORD...]
// Measures the built product, and prints each figure beside its target. Words keep the rows whose name has one of them.
//
// To add rows, put a file in rows/ that exports `rows`: a list of { name, measure(options) }, where `measure` gives
// figures as { what, value, unit, most or least }. A figure with neither bound is only reported.
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';

const { values: options, positionals: words } = parseArgs({
  options: { 'real-rate': { type: 'string' }, markdown: { type: 'boolean' } },
  allowPositionals: true,
});

const folder = new URL('rows/', import.meta.url);
const modules = await Promise.all(readdirSync(folder).map((file) => import(new URL(file, folder).href)));
const rows = modules
  .flatMap((module) => module.rows)
  .filter(({ name }) => words.length === 0 || words.some((word) => name.toLowerCase().includes(word.toLowerCase())));
if (rows.length === 0) throw new Error(`No row's name has ${words.join(' or ')}.`);

const amount = (value, unit) => `${Number(value.toPrecision(3)).toLocaleString('en')} ${unit}`;

function cellsOf({ what, value, unit, most, least }) {
  if (most === undefined && least === undefined) return [what, amount(value, unit), '', ''];
  const met = most === undefined ? value >= least : value <= most;
  const target = most === undefined ? `at least ${amount(least, unit)}` : `at most ${amount(most, unit)}`;
  return [what, amount(value, unit), target, met ? 'met' : 'MISSED'];
}

const TEXT = {
  head: [],
  lines: (name, figures) => [
    '',
    name,
    ...figures.map(([what, measured, target, verdict]) =>
      `  ${what.padEnd(36)}${measured.padStart(18)}   ${target.padEnd(22)}${verdict}`.trimEnd(),
    ),
  ],
};

const MARKDOWN = {
  head: ['', '| Row | Figure | Measured | Target | |', '| --- | --- | --: | --- | --- |'],
  lines: (name, figures) => figures.map((cells, index) => `| ${[index === 0 ? name : '', ...cells].join(' | ')} |`),
};

async function figuresFrom(measure) {
  try {
    return (await measure(options)).map(cellsOf);
  } catch (error) {
    return [[error.message.replaceAll('\n', ' '), '', '', 'FAILED']];
  }
}

const { head, lines } = options.markdown ? MARKDOWN : TEXT;
console.log([`Node ${process.version} on ${availableParallelism()} cores (${cpus()[0]?.model})`, ...head].join('\n'));
for (const { name, measure } of rows) {
  const figures = await figuresFrom(measure);
  console.log(lines(name, figures).join('\n'));
  if (figures.some((cells) => ['MISSED', 'FAILED'].includes(cells.at(-1)))) process.exitCode = 1;
}

// npm run bench -- [--real-rate PLAIN,SPREAD,ANTI] [WORD...]
// Measures the built product, and prints each figure beside its target. Words keep the rows whose name has one of them.
//
// To add rows, put a file in rows/ that exports `rows`: a list of { name, measure(options) }, where `measure` gives
// figures as { what, value, unit, most or least }. A figure with neither bound is only reported.
import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';

const { values: options, positionals: words } = parseArgs({
  options: { 'real-rate': { type: 'string' } },
  allowPositionals: true,
});

const folder = new URL('rows/', import.meta.url);
const modules = await Promise.all(readdirSync(folder).map((file) => import(new URL(file, folder).href)));
const rows = modules
  .flatMap((module) => module.rows)
  .filter(({ name }) => words.length === 0 || words.some((word) => name.toLowerCase().includes(word.toLowerCase())));
if (rows.length === 0) throw new Error(`No row's name has ${words.join(' or ')}.`);

const amount = (value, unit) => `${Number(value.toPrecision(3)).toLocaleString('en')} ${unit}`;
const line = (what, measured, target, verdict) =>
  console.log(`  ${what.padEnd(36)}${measured.padStart(18)}   ${target.padEnd(22)}${verdict}`.trimEnd());

function report({ what, value, unit, most, least }) {
  if (most === undefined && least === undefined) return line(what, amount(value, unit), '', '');
  const met = most === undefined ? value >= least : value <= most;
  const target = most === undefined ? `at least ${amount(least, unit)}` : `at most ${amount(most, unit)}`;
  line(what, amount(value, unit), target, met ? 'met' : 'MISSED');
  if (!met) process.exitCode = 1;
}

console.log(`Node ${process.version} on ${availableParallelism()} cores`);
for (const { name, measure } of rows) {
  console.log(`\n${name}`);
  try {
    for (const figure of await measure(options)) report(figure);
  } catch (error) {
    console.log(`  FAILED: ${error.message}`);
    process.exitCode = 1;
  }
}

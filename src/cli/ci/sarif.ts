import { isAbsolute, relative, sep } from 'node:path';
import { pathToFileURL } from 'node:url';
import { version } from '../../../package.json';
import { printable } from '../terminal.ts';
import type { Format, Result, ResultSubject } from './results.ts';

/** In a SARIF message `{0}` is a placeholder, and `[text](target)` a link. */
const message = (...sentences: string[]) => ({
  text: sentences.map(printable).join('\n').replace(/[{}]/g, '$&$&').replaceAll('](', '] ('),
});

/** Relative to the working folder where it can be, which is how code scanning finds a file in the repository. */
function uriOf(file: string): string {
  if (file === '-') return 'stdin';
  const path = relative('.', file);
  const parts = path.split(sep);
  return parts[0] === '..' || isAbsolute(path) ? pathToFileURL(file).href : parts.map(encodeURIComponent).join('/');
}

const resultOf = (
  { rule, level, label, title, advice = [], patch, link }: Result,
  { name, why, place }: ResultSubject,
) => ({
  ruleId: rule,
  level,
  message: message(`${label}: ${title}`, why, ...advice),
  locations: [
    {
      physicalLocation: { artifactLocation: { uri: uriOf(place.file) }, region: { startLine: place.line } },
      ...(name && { logicalLocations: [{ fullyQualifiedName: name }] }),
    },
  ],
  partialFingerprints: { 'subject/v1': `${rule} ${name || why}` },
  ...((patch || link) && { properties: { patch, link } }),
});

/** A viewer marks one line for each result, so a finding gives one for each workload that it hits. */
export const sarif: Format = (command, suites) => {
  const found = suites.flatMap(({ results }) => results).filter(({ outcome }) => outcome !== 'passed');
  const summaries = new Map([
    ...found.map(({ rule, title }) => [rule, title] as const),
    ...suites.flatMap(({ rules = {} }) => Object.entries(rules)),
  ]);
  const run = {
    tool: {
      driver: {
        name: `skewlab ${command}`,
        version,
        rules: Array.from(summaries, ([id, summary]) => ({ id, shortDescription: message(summary) })),
      },
    },
    invocations: [
      {
        executionSuccessful: !found.some(({ outcome }) => outcome === 'error'),
        toolExecutionNotifications: suites.flatMap(({ notes }) =>
          notes.map((note) => ({ level: 'note', message: message(note) })),
        ),
      },
    ],
    results: found.flatMap((result) => result.subjects.map((subject) => resultOf(result, subject))),
  };
  const log = { $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] };
  return JSON.stringify(log, null, 2).split('\n');
};

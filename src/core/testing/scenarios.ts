import { joinDocuments, yamlOf } from '../scenario/import/write.ts';
import { loadScenario } from '../scenario/load.ts';
import { runScenario } from '../simulation/report.ts';
import { Simulation } from '../simulation/simulation.ts';

/** Loads YAML texts and plain objects as one scenario, and fails the test on an error. */
export function load(...parts) {
  const files = parts
    .flat()
    .map((part, index) => ({ name: `part-${index}`, text: typeof part === 'string' ? part : JSON.stringify(part) }));
  const result = loadScenario(files);
  if (!result.ok)
    throw new Error(result.errors.map(({ line, path, message }) => `${line} ${path}: ${message}`).join('\n'));
  return result.scenario;
}

/** Plain objects as one scenario's text. */
export const textOf = (...objects) =>
  objects
    .flat()
    .map((object) => JSON.stringify(object))
    .join('\n---\n');
/** The same as block YAML, for a test that edits the text. */
export const yamlTextOf = (...objects) => joinDocuments(objects.flat().map(yamlOf));

export const simulate = (...parts) => new Simulation(load(...parts));
export const run = (...parts) => runScenario(load(...parts));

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

export const simulate = (...parts) => new Simulation(load(...parts));
export const run = (...parts) => runScenario(load(...parts));

import { yamlOf } from '../import/write.ts';
import { loadScenario } from '../load.ts';

export const tryLoad = (...parts) =>
  loadScenario(
    parts
      .flat()
      .map((part, index) => ({ name: `part-${index}`, text: typeof part === 'string' ? part : yamlOf(part) })),
  );

/** Everything that loading says, one line each, as `category path: message`. */
export function said(...parts) {
  const { errors, warnings } = tryLoad(...parts);
  return (errors ?? warnings)
    .map(({ category = 'error', path, message }) => `${category} ${path}: ${message}`)
    .join('\n');
}

export const objectsOf = (kind, ...parts) =>
  tryLoad(...parts).scenario.objects.filter((object) => object.kind === kind);

import { valueAt } from '../../kube/written.ts';
import { SETTINGS, updateSettings } from './events.ts';
import { findObject, withChanges } from './objects.ts';

export const AUTHORS_FIELDS = ['title', 'notes', 'lesson'];

/** `to`, with what an author has written in `from`. The board stays that of `to`. */
export function withLessonOf(from: string, to: string): string {
  const written = findObject(from, SETTINGS);
  const changes = AUTHORS_FIELDS.map((field) => ({ path: ['spec', field], value: valueAt(written, ['spec', field]) }));
  return updateSettings(to, (scenario) => withChanges(scenario, changes));
}

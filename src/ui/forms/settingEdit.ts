import type { Path } from '../../core/kube/written.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';

/** Sets a field of the Scenario's spec. Undefined deletes it. */
export const settingEdit = (path: Path, value: unknown): Edit => ({
  type: 'patch',
  ref: 'Scenario',
  changes: [{ path: ['spec', ...path], value }],
});

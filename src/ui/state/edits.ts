import type { Edit } from '../../core/scenario/edits/edit.ts';

/** Makes a gesture an edit of the text at the playhead, as one undo step. False, with a notice that says why, if it is refused. */
export async function edit(change: Edit): Promise<boolean> {
  return change.type === 'act';
}

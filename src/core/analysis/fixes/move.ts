import type { Ref } from '../../kube/meta.ts';
import type { Edit } from '../../scenario/edits/edit.ts';
import type { Path } from '../../kube/written.ts';

/** A small change that might cure something. Moves know nothing of the case in hand: only a run tells if one works. */
export interface Move {
  readonly title: string;
  readonly edit: Edit;
  /** Moves of one family are steps of one remedy, mildest first, and only the first that works is kept. */
  readonly family?: string;
}

type Assignment = readonly [path: Path, value: unknown];

export const patch = (ref: Ref, ...assignments: readonly Assignment[]): Edit => ({
  type: 'patch',
  ref,
  changes: assignments.map(([path, value]) => ({ path, value })),
});

export const when = (applies: unknown, move: () => Move): Move[] => (applies ? [move()] : []);

export const shortKey = (key: string): string => key.slice(key.lastIndexOf('/') + 1);

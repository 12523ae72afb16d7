import type { Ref } from '../../kube/meta.ts';
import type { Edit } from '../../scenario/edits/edit.ts';
import type { Path } from '../../kube/written.ts';

/** A small change that might cure something. Moves know nothing of the case in hand: only a run tells if one works. */
export interface Move {
  readonly title: string;
  readonly edit: Edit;
  /** What it gives up or takes on trust, which no run can show. */
  readonly caution?: string;
  /** Moves of one family are steps of one remedy, mildest first, and only the first that works is kept. */
  readonly family?: string;
  /** It overrules what a workload says that it needs, so it is tried only when nothing else works. */
  readonly lastResort?: boolean;
  /** For an edit that rolls a live workload out: a plain restart, which is tried first in case that alone cures. */
  readonly restart?: Move;
}

type Assignment = readonly [path: Path, value: unknown];

export const patch = (ref: Ref, ...assignments: readonly Assignment[]): Edit => ({
  type: 'patch',
  ref,
  changes: assignments.map(([path, value]) => ({ path, value })),
});

export const batch = (edits: readonly Edit[]): Edit => ({ type: 'batch', edits });

export const flattened = (edit: Edit): Edit[] => (edit.type === 'batch' ? edit.edits.flatMap(flattened) : [edit]);

export const when = (applies: unknown, move: () => Move): Move[] => (applies ? [move()] : []);

export const bothOf = (first: Move, second: Move): Move => ({
  title: `${first.title}, and ${second.title.charAt(0).toLowerCase()}${second.title.slice(1)}`,
  edit: batch([first.edit, second.edit]),
  caution: [...new Set([first.caution, second.caution])].filter(Boolean).join(' ') || undefined,
  family: `${first.family ?? first.title} and ${second.family ?? second.title}`,
});

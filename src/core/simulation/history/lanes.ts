import type { NodeStage } from '../../cluster/journal.ts';
import { groupBy } from '../../kube/groupBy.ts';
import type { Millis } from '../../kube/time.ts';
import { backoffSpans, type BackoffSpan, type TimedNote } from '../backoffSpans.ts';

type NoteOf<Type extends TimedNote['type']> = Extract<TimedNote, { type: Type }>;

export type GroupMark = NoteOf<'request' | 'boot' | 'joined' | 'failure' | 'backoffReset'>;

export interface GroupLane {
  readonly name: string;
  readonly marks: readonly GroupMark[];
  readonly backoffs: readonly BackoffSpan[];
}

/** The offerings of one zone and capacity type that Karpenter takes as sold out. */
export interface OfferingLane {
  readonly name: string;
  readonly spans: readonly {
    readonly from: Millis;
    readonly until: Millis;
    readonly instanceTypes: readonly string[];
  }[];
}

export interface StageSpan {
  readonly from: Millis;
  readonly until: Millis;
  readonly stage: NodeStage;
  readonly reason: string | null;
  readonly recheckAt: Millis | null;
}

export interface NodeLane {
  readonly name: string;
  readonly spans: readonly StageSpan[];
}

/** A boot lasts until its node joins or is given up, which for one that never registers is long after it was due. */
function withRealBoots(notes: readonly TimedNote[], end: Millis): TimedNote[] {
  const endedAt = new Map<string, Millis>();
  for (const note of notes) {
    const ends = note.type === 'joined' || (note.type === 'nodeStage' && note.stage === 'gone');
    if (ends && !endedAt.has(note.node)) endedAt.set(note.node, note.time);
  }
  return notes.map((note) => (note.type === 'boot' ? { ...note, readyAt: endedAt.get(note.node) ?? end } : note));
}

const isMark = (note: TimedNote): note is GroupMark =>
  'group' in note && note.type !== 'backoff' && note.type !== 'cloudCall';

export function groupLanes(recorded: readonly TimedNote[], groups: readonly string[], end: Millis): GroupLane[] {
  const notes = withRealBoots(recorded, end);
  const marks = groupBy(notes.filter(isMark), ({ group }) => group);
  const backoffs = backoffSpans(notes);
  return Array.from(new Set([...groups, ...marks.keys()]), (name) => ({
    name,
    marks: marks.get(name) ?? [],
    backoffs: backoffs.filter(({ group }) => group === name),
  }));
}

export function offeringLanes(notes: readonly TimedNote[]): OfferingLane[] {
  const lanes = new Map<string, { from: Millis; until: Millis; instanceTypes: string[] }[]>();
  for (const note of notes) {
    if (note.type !== 'offeringUnavailable') continue;
    const name = `${note.zone} ${note.capacityType}`;
    const spans = lanes.get(name) ?? [];
    lanes.set(name, spans);
    const last = spans.at(-1);
    if (!last || last.until <= note.time)
      spans.push({ from: note.time, until: note.until, instanceTypes: [note.instanceType] });
    else {
      last.until = Math.max(last.until, note.until);
      if (!last.instanceTypes.includes(note.instanceType)) last.instanceTypes.push(note.instanceType);
    }
  }
  return Array.from(lanes, ([name, spans]) => ({ name, spans }));
}

/** What a replacement does to a node hides the autoscaler's verdicts on it, until the node is let go or gone. */
function stageChanges(notes: readonly TimedNote[]): Map<string, NoteOf<'nodeStage'>[]> {
  const changes: NoteOf<'nodeStage'>[] = [];
  const verdicts = new Map<string, NoteOf<'nodeStage'>>();
  const held = new Set<string>();
  for (const note of notes) {
    if (note.type === 'nodeStage') {
      verdicts.set(note.node, note);
      if (note.stage === 'gone') held.delete(note.node);
      if (!held.has(note.node)) changes.push(note);
    } else if (note.type === 'replacing') {
      const { node, time, stage, reason } = note;
      const shown = stage ? { stage, reason } : (verdicts.get(node) ?? ({ stage: 'needed' } as const));
      held[stage ? 'add' : 'delete'](node);
      changes.push({ ...shown, type: 'nodeStage', node, time });
    }
  }
  return groupBy(changes, ({ node }) => node);
}

export function nodeLanes(notes: readonly TimedNote[], end: Millis): NodeLane[] {
  return Array.from(stageChanges(notes), ([name, stages]) => ({
    name,
    spans: stages
      .map(({ time, stage, reason, until }, index) => ({
        from: time,
        until: stages[index + 1]?.time ?? end,
        stage,
        reason: reason ?? null,
        recheckAt: until ?? null,
      }))
      .filter(({ from, until }) => until > from),
  })).filter(({ spans }) => spans.some(({ stage }) => stage !== 'gone'));
}

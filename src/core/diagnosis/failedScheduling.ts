import { sum } from 'd3-array';
import { FILTERS, knownReason, type KnownReason } from './filterReasons.ts';
import type { Clause, FilterStage } from './types.ts';

export const UNKNOWN_REASON = 'Skewlab does not know this reason.';

export interface CountedReason extends Clause {
  readonly known: KnownReason | null;
}

export interface FailedScheduling {
  readonly sentence: string;
  readonly nodes: number;
  readonly reasons: readonly CountedReason[];
  readonly preemption: readonly Clause[];
  /** The API server cuts an event's message at 1 kB. */
  readonly cutOff: boolean;
}

const NO_NODES = 'no nodes available to schedule pods';
const FILTER_SENTENCE =
  /(?<!preemption: )\b0\/(\d{1,7}) nodes are available: ?(.*?)(?:( ?\.\.\.|…)(?=\W*$)|\.+(?=$|[\s"'`])|(?=preemption:)|$)/;

export const isFailedScheduling = (text: string): boolean => FILTER_SENTENCE.test(text) || text.includes(NO_NODES);

export const plainClause = ({ count, text, plugin, meaning }: Clause): Clause => ({ count, text, plugin, meaning });

/** `2 this, 1 that`, or reasons with no count, which stand for all. Equal reasons are added up. */
export function countedParts(list: string): { count: number | null; text: string }[] {
  const counts = new Map<string, number | null>();
  const parts = list.split(/^\d+ /.test(list) ? /, (?=\d+(?: |$))/ : /, (?=persistentvolumeclaim )/);
  for (const part of parts) {
    const [, count, text = ''] = /^(?:(\d{1,7})(?: |$))?(.*?)[, ]*$/.exec(part) ?? [];
    if (text) counts.set(text, count === undefined ? null : Number(count) + (counts.get(text) ?? 0));
  }
  return Array.from(counts, ([text, count]) => ({ count, text }));
}

export const NOT_HELPFUL = 'Preemption is not helpful for scheduling';

const PREEMPTION_MEANINGS = new Map([
  [NOT_HELPFUL, 'Evicting pods would not cure what the node failed on.'],
  ['No preemption victims found for incoming pod', 'Evicting pods might help, but none there has a lower priority.'],
  ['not eligible due to preemptionPolicy=Never', 'The pod’s priority class does not let it evict others.'],
  ['not eligible due to a terminating pod on the nominated node', 'It has evicted pods, and waits for them to go.'],
]);

function preemptionIn(text: string): Clause[] {
  const list = /preemption: (?:0\/\d+ nodes are available: )?(.*?)(?:\.+(?=$|[\s"'`])|$)/.exec(text)?.[1] ?? '';
  return countedParts(list).map((part) => {
    const plugin = knownReason(part.text)?.plugin ?? null;
    const meaning = plugin ? 'It would still fail so with every pod of lower priority gone.' : UNKNOWN_REASON;
    return { ...part, plugin, meaning: PREEMPTION_MEANINGS.get(part.text) ?? meaning };
  });
}

export function decodeFailedScheduling(text: string): FailedScheduling {
  const [sentence, nodes, list = '', ellipsis] = FILTER_SENTENCE.exec(text) ?? [NO_NODES, '0'];
  const reasons = countedParts(list).map((part) => {
    const known = knownReason(part.text);
    return { ...part, plugin: known?.plugin ?? null, meaning: known?.meaning ?? UNKNOWN_REASON, known };
  });
  const cutOff = ellipsis !== undefined;
  return { sentence: sentence.trim(), nodes: Number(nodes), reasons, preemption: preemptionIn(text), cutOff };
}

type Bounds = Omit<FilterStage, 'lost'>;

/** One node can give several of these filters' reasons at once. */
const mayOverlap = (plugin: string | null) =>
  plugin === null || plugin === 'NodeResourcesFit' || plugin === 'VolumeBinding';

function boundsOf({ nodes, reasons, cutOff }: FailedScheduling): Bounds[] {
  const stage = (plugin: string | null, label: string, test: (reason: CountedReason) => boolean): Bounds[] => {
    const clauses = reasons.filter(test).map(plainClause);
    const counts = clauses.map(({ count }) => count ?? nodes);
    const most = Math.min(nodes, sum(counts));
    return counts.length > 0
      ? [{ plugin, label, clauses, most, least: mayOverlap(plugin) ? Math.max(...counts) : most }]
      : [];
  };
  const byName = ({ known }: CountedReason) => known?.name === 'notNamed';
  const stages = [
    ...stage('NodeAffinity', 'Not the node that it names', byName),
    ...Object.entries(FILTERS).flatMap(([name, label]) =>
      stage(name, label, (reason) => reason.plugin === name && !byName(reason)),
    ),
    ...stage(null, 'Reasons that Skewlab does not know', ({ plugin }) => plugin === null),
  ];
  if (sum(stages, ({ most }) => most) >= nodes && !cutOff) return stages;
  const rest = { plugin: null, clauses: [], least: 0, most: nodes };
  return cutOff
    ? [...stages, { ...rest, label: 'Cut off from the message' }]
    : [{ ...rest, label: 'Given no reason' }, ...stages];
}

/** The nodes that fall at each filter. Each node falls once, so the total often settles counts that overlap. */
export function funnelOf(failure: FailedScheduling): FilterStage[] {
  const bounds = boundsOf(failure);
  const spare = Math.max(0, failure.nodes - sum(bounds, ({ least }) => least));
  const excess = Math.max(0, sum(bounds, ({ most }) => most) - failure.nodes);
  let unplaced = spare;
  return bounds.map((stage) => {
    const [least, most] = [Math.max(stage.least, stage.most - excess), Math.min(stage.most, stage.least + spare)];
    const extra = Math.min(unplaced, most - stage.least);
    unplaced -= extra;
    return { ...stage, lost: stage.least + extra, least, most };
  });
}

import { tieBreak } from '../../kube/order.ts';
import type { Node } from '../../kube/node.ts';
import { amountOf, sumResources } from '../../kube/resources.ts';
import { HOUR } from '../../kube/time.ts';
import type { Group, Loop } from '../context.ts';
import { gpuIn } from '../marks.ts';
import type { Estimate } from './estimate.ts';

export interface Option extends Estimate {
  readonly group: Group;
  readonly template: Node;
  /** The groups that would share its nodes. */
  readonly similar: readonly Group[];
}

/** What an expander makes of an option. A null `value` loses to any other. */
export type Figure = { readonly value: number | null } & (
  | { readonly expander: 'least-waste'; readonly idleCpu: number; readonly idleMemory: number }
  | {
      readonly expander: 'price';
      readonly nodes: number;
      readonly nodePrice: number;
      readonly podPrice: number;
      readonly stabiliser: number;
      readonly preferredCpus: number;
      readonly unfitness: number;
    }
  | { readonly expander: 'most-pods' | 'least-nodes' | 'priority' | 'random' }
);

export interface Round {
  readonly expander: string;
  readonly figures: readonly (Figure & { readonly group: string; readonly kept: boolean })[];
}

function waste({ pods, nodes, template }: Option): Figure {
  const requested = sumResources(pods.map(({ spec }) => spec.requests));
  const idle = (resource: string) => {
    const bought = nodes * amountOf(template.capacity, resource);
    return bought > 0 ? (bought - amountOf(requested, resource)) / bought : 0;
  };
  const [idleCpu, idleMemory] = [idle('cpu'), idle('memory')];
  return { expander: 'least-waste', value: idleCpu + idleMemory, idleCpu, idleMemory };
}

/** Go writes its one common flag inside the pattern. */
const compile = (pattern: string) =>
  pattern.startsWith('(?i)') ? new RegExp(pattern.slice(4), 'i') : new RegExp(pattern);

/** One bad pattern spoils the whole ConfigMap. */
function prioritiesOf({ cluster }: Loop): { rank: number; patterns: RegExp[] }[] {
  const config = cluster.objects.get('ConfigMap', 'cluster-autoscaler-priority-expander', 'kube-system');
  try {
    return (config?.priorities ?? []).map((entry) => ({ rank: entry.priority, patterns: entry.patterns.map(compile) }));
  } catch {
    return [];
  }
}

function priority({ group }: Option, loop: Loop): Figure {
  const matched = prioritiesOf(loop).filter(({ patterns }) => patterns.some((pattern) => pattern.test(group.id)));
  return { expander: 'priority', value: matched.length > 0 ? Math.max(...matched.map(({ rank }) => rank)) : null };
}

const STABILISING_POD = new Map([
  ['cpu', 500],
  ['memory', 500 * 2 ** 20],
]);
/** The preferred node doubles, from one CPU, past each of these cluster sizes. */
const SIZE_STEPS = [2, 6, 20, 60, 200];
const GPU_UNFITNESS = 1000;

function price({ pods, nodes, template }: Option, { cloud, readyNodes }: Loop): Figure {
  const nodePrice = cloud.nodePrice(template, HOUR);
  const podPrice = pods.reduce((sum, { spec }) => sum + cloud.podPrice(spec.requests, HOUR), 0);
  const stabiliser = cloud.podPrice(STABILISING_POD, HOUR);
  const preferredCpus = 2 ** SIZE_STEPS.filter((size) => readyNodes > size).length;
  const cpus = amountOf(template.capacity, 'cpu') / 1000;
  const mismatch = Math.max(cpus / preferredCpus, preferredCpus / cpus);
  const hasGpu = gpuIn(template.allocatable) !== undefined || template.labels.has(cloud.gpuLabel());
  const unfitness = hasGpu ? GPU_UNFITNESS : 1 + (mismatch - 1) * (1 - Math.tanh((nodes - 1) / 15));
  const score = (unfitness * (nodes * nodePrice + stabiliser)) / (podPrice + stabiliser);
  const value = Number.isFinite(score) ? score : null;
  return { expander: 'price', value, nodes, nodePrice, podPrice, stabiliser, preferredCpus, unfitness };
}

interface Expander {
  readonly best: (...values: number[]) => number;
  readonly figure: (option: Option, loop: Loop) => Figure;
}

const EXPANDERS = new Map<string, Expander>([
  ['least-waste', { best: Math.min, figure: waste }],
  ['most-pods', { best: Math.max, figure: ({ pods }) => ({ expander: 'most-pods', value: pods.length }) }],
  ['least-nodes', { best: Math.min, figure: ({ nodes }) => ({ expander: 'least-nodes', value: nodes }) }],
  ['priority', { best: Math.max, figure: priority }],
  ['price', { best: Math.min, figure: price }],
  ['random', { best: Math.max, figure: () => ({ expander: 'random', value: null }) }],
]);

function judge(loop: Loop, name: string, options: readonly Option[]): Round {
  const { best, figure } = EXPANDERS.get(name) as Expander;
  const figures = options.map((option) => ({ ...figure(option, loop), group: option.group.id }));
  const values = figures.flatMap(({ value }) => value ?? []);
  const winning = values.length > 0 ? best(...values) : null;
  return { expander: name, figures: figures.map((own) => ({ ...own, kept: own.value === winning })) };
}

/** The expanders narrow the options in turn, and a draw settles what is still tied. */
export function choose(loop: Loop, options: readonly Option[]): { winner: Option; rounds: Round[]; tied: string[] } {
  const rounds: Round[] = [];
  let left = options;
  for (const name of loop.flags.expander) {
    const round = judge(loop, name, left);
    rounds.push(round);
    left = left.filter((_, index) => round.figures[index]?.kept);
    if (left.length === 1 || name === 'random') break;
  }
  const draw = ({ group }: Option) => tieBreak(loop.cluster.settings.seed, group.id, String(loop.state.scaleUps));
  const winner = left.reduce((best, option) => (draw(option) < draw(best) ? option : best));
  return { winner, rounds, tied: left.map(({ group }) => group.id) };
}

import type { Cluster } from '../cluster/cluster.ts';
import { DomainCounts } from '../cluster/counts/domainCounts.ts';
import { Nominations } from '../cluster/counts/nominations.ts';
import { grown } from '../cluster/counts/topology.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import { claimNamesOf } from '../kube/pod.ts';
import { Filters } from './filters.ts';
import { Lookalikes } from './lookalikes.ts';
import type { Census, NodeFilter, Prepared } from './plugin.ts';
import { usesExtender } from './plugins/tidbScheduler.ts';
import { profileOf } from './profiles.ts';
import { enoughNodes, SearchOrder } from './sampling.ts';
import { drawOf, lotOfName, scorersOf, totalsOf, type WeightedScorer } from './scoring.ts';

/** In place of a node's own score, when a filter that reads that node alone refuses it. */
const REFUSED = -1;

// What the attempt under way knows of a kind of node. The scans do sums with these bits, where a branch would be slow.
const UNASKED = 0;
const FIT = 0b001;
const UNFIT = 0b010;
const LEADING = 0b100;

const passes = (filters: readonly NodeFilter[], info: NodeInfo) => {
  for (let i = 0; i < filters.length; i++) if (filters[i]!.refusal(info) !== null) return false;
  return true;
};

/**
 * Places pods of one template in a row, each where `searchNodes` and `bestNode` would. Between two of them only one
 * node has changed, so the nodes stay sorted into kinds that no plugin can tell apart, and the plugins are asked
 * about one node of each kind. It is valid while nothing but its own bindings changes the cluster.
 */
export class Streak {
  readonly #cluster: Cluster;
  readonly #nodes: readonly NodeInfo[];
  readonly #enough: number;
  /** These two read one node at a time, so their answers are part of its kind. */
  readonly #ownFilters: readonly NodeFilter[];
  readonly #ownScorers: readonly WeightedScorer[];
  readonly #sharedFilters: readonly NodeFilter[];
  readonly #sharedScorers: readonly WeightedScorer[];
  readonly #shared: readonly Prepared[];
  readonly #kinds: Lookalikes;
  /** These two are by place in the search order. */
  readonly #kindAt: Int32Array;
  readonly #nameHashes: Int32Array;
  #lastPlace = 0;
  /** By kind, for the attempt under way. */
  #standing: Int32Array = new Int32Array(0);
  #found = 0;
  /** How many nodes the last attempt looked at. */
  examined = 0;

  /** Call it when one such pod has been bound, so that the terms which it holds against the others are known. */
  static after(cluster: Cluster, pod: Pod): Streak | null {
    if (usesExtender(pod) || claimNamesOf(pod).length > 0 || !cluster.index(Nominations).isEmpty) return null;
    const { generation } = cluster.index(DomainCounts);
    const filters = new Filters(cluster, pod);
    if (filters.named || filters.outright.length > 0) return null;
    const streak = new Streak(cluster, pod, filters.nodeFilters, scorersOf(cluster, pod));
    return generation === cluster.index(DomainCounts).generation ? streak : null;
  }

  private constructor(cluster: Cluster, pod: Pod, filters: readonly NodeFilter[], scorers: readonly WeightedScorer[]) {
    const { nodes, nameHashes } = cluster.index(SearchOrder);
    this.#cluster = cluster;
    this.#nodes = nodes;
    this.#enough = enoughNodes(profileOf(cluster, pod), nodes.length);
    this.#ownFilters = filters.filter((filter) => !('traits' in filter));
    this.#ownScorers = scorers.filter(({ scorer }) => !('traits' in scorer));
    this.#sharedFilters = filters.filter((filter) => 'traits' in filter);
    this.#sharedScorers = scorers.filter(({ scorer }) => 'traits' in scorer);
    this.#shared = [...this.#sharedFilters, ...this.#sharedScorers.map(({ scorer }) => scorer)];
    this.#kinds = new Lookalikes(this.#shared.flatMap((part) => part.traits?.() ?? []));
    this.#kindAt = new Int32Array(nodes.length);
    this.#nameHashes = nameHashes;
    this.#sort(nodes, 0);
  }

  /** The node for the next pod, which the caller must then bind it to. Null, when none fits, ends the streak. */
  nodeFor(pod: Pod, start: number): NodeInfo | null {
    this.#sort([this.#nodes[this.#lastPlace]!], this.#lastPlace);
    for (const part of this.#shared) part.refresh?.();
    const { ownScores } = this.#kinds;
    const standing = (this.#standing = grown(this.#standing, ownScores.length));
    const met: number[] = [];
    const fit: number[] = [];
    const samples: NodeInfo[] = [];
    this.examined = this.#found = 0;
    for (let place = this.#scan(start); place >= 0; place = this.#scan(start)) {
      const kind = this.#kindAt[place]!;
      const info = this.#nodes[place]!;
      met.push(kind);
      standing[kind] = ownScores[kind] !== REFUSED && passes(this.#sharedFilters, info) ? FIT : UNFIT;
      if (standing[kind] === UNFIT) continue;
      fit.push(kind);
      samples.push(info);
    }
    if (fit.length === 0) return null;
    this.#markLeading(fit, samples, (test) => (samples.every(test) ? this.#found : this.#count(start, test)));
    this.#lastPlace = this.#drawAmongLeading(start, drawOf(this.#cluster, pod));
    for (const kind of met) standing[kind] = UNASKED;
    return this.#nodes[this.#lastPlace]!;
  }

  /** Finds the kinds of the nodes from place `first` on. */
  #sort(nodes: readonly NodeInfo[], first: number): void {
    const totals = totalsOf(this.#ownScorers, nodes);
    for (let i = 0; i < nodes.length; i++) {
      const info = nodes[i]!;
      this.#kindAt[first + i] = this.#kinds.kindOf(info, passes(this.#ownFilters, info) ? totals[i]! : REFUSED);
    }
  }

  /** Goes on sampling. Returns the place of a node whose kind is yet to be asked about, or -1 at the end. */
  #scan(start: number): number {
    const standing = this.#standing;
    const kindAt = this.#kindAt;
    const enough = this.#enough;
    const total = kindAt.length;
    let found = this.#found;
    let { examined } = this;
    let place = (start + examined) % total;
    for (; examined < total && found < enough; examined++) {
      const known = standing[kindAt[place]!]!;
      if (known === UNASKED) break;
      found += known & FIT;
      if (++place === total) place = 0;
    }
    this.#found = found;
    this.examined = examined;
    return examined < total && found < enough ? place : -1;
  }

  /** How many of the feasible nodes pass the test. */
  #count(start: number, test: (info: NodeInfo) => boolean): number {
    let count = 0;
    for (let step = 0; step < this.examined; step++) {
      const place = (start + step) % this.#nodes.length;
      if (this.#standing[this.#kindAt[place]!] === FIT && test(this.#nodes[place]!)) count++;
    }
    return count;
  }

  /** Scores one node of each feasible kind, and marks the kinds with the highest total. */
  #markLeading(kinds: readonly number[], samples: readonly NodeInfo[], census: Census): void {
    const { ownScores } = this.#kinds;
    const totals = totalsOf(this.#sharedScorers, samples, census);
    let top = 0;
    for (let i = 0; i < kinds.length; i++) top = Math.max(top, (totals[i]! += ownScores[kinds[i]!]!));
    for (let i = 0; i < kinds.length; i++) if (totals[i] === top) this.#standing[kinds[i]!] = LEADING;
  }

  /** The place of the winner. */
  #drawAmongLeading(start: number, draw: number): number {
    const standing = this.#standing;
    const kindAt = this.#kindAt;
    const nameHashes = this.#nameHashes;
    const total = kindAt.length;
    let best = -1;
    let bestLot = 0;
    for (let left = this.examined, place = start % total; left > 0; left--) {
      // -1 for a node that does not lead.
      const lot = lotOfName(draw, nameHashes[place]!) | ((standing[kindAt[place]!]! >> 2) - 1);
      if (lot >= bestLot && (lot > bestLot || best < 0 || this.#nodes[place]!.serial < this.#nodes[best]!.serial)) {
        best = place;
        bestLot = lot;
      }
      if (++place === total) place = 0;
    }
    return best;
  }
}

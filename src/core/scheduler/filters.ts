import type { Cluster } from '../cluster/cluster.ts';
import { DomainCounts } from '../cluster/counts/domainCounts.ts';
import { Nominations } from '../cluster/counts/nominations.ts';
import type { NodeInfo } from '../cluster/nodeInfo.ts';
import type { Pod } from '../cluster/pod.ts';
import type { NodeFilter } from './plugin.ts';
import { namedNodes, nodeAffinity, NOT_NAMED } from './plugins/nodeAffinity.ts';
import { profileOf, type Profile } from './profiles.ts';
import type { ExplainedRefusal, Refusal } from './verdict.ts';

export type NodeCheck = Pick<NodeFilter, 'refusal'>;

export interface Judge {
  /** The first failing filter. */
  refusal(info: NodeInfo): Refusal | null;
  /** Every failing filter in order, with its numbers. */
  findings(info: NodeInfo): ExplainedRefusal[];
  yieldsToPreemption(info: NodeInfo): boolean;
}

/** A profile's filters, prepared for a pod that is on no node. Valid until the cluster changes. */
export class Filters implements Judge {
  /** The refusals that hold for every node. */
  outright: readonly ExplainedRefusal[] = [];
  /** When set, no other node is looked at. */
  readonly named: ReadonlySet<string> | null;
  readonly #cluster: Cluster;
  readonly #pod: Pod;
  readonly #profile: Profile;
  readonly #counts: DomainCounts;
  #generation = 0;
  #filters: readonly NodeFilter[] = [];

  constructor(cluster: Cluster, pod: Pod) {
    this.#cluster = cluster;
    this.#pod = pod;
    this.#profile = profileOf(cluster, pod);
    this.#counts = cluster.index(DomainCounts);
    this.named = this.#profile.filters.includes(nodeAffinity) ? namedNodes(pod.spec) : null;
    this.#prepare();
  }

  refusal(info: NodeInfo): Refusal | null {
    if (this.outright.length > 0) return this.outright[0]!;
    if (this.named !== null && !this.named.has(info.name)) return NOT_NAMED;
    const filters = this.#current();
    for (let i = 0; i < filters.length; i++) {
      const refusal = filters[i]!.refusal(info);
      if (refusal !== null) return refusal;
    }
    return null;
  }

  findings(info: NodeInfo): ExplainedRefusal[] {
    const findings = this.#current().flatMap((filter) => {
      const refusal = filter.refusal(info);
      if (!refusal) return [];
      const causes = filter.causes?.(info) ?? [];
      return [{ ...refusal, cause: causes[0] ?? filter.cause(info), ...(causes.length > 1 && { causes }) }];
    });
    const isNamed = this.named?.has(info.name) ?? true;
    const unnamed = isNamed ? undefined : findings.find(({ plugin }) => plugin === NOT_NAMED.plugin);
    const first = unnamed ? [{ ...unnamed, ...NOT_NAMED }] : [];
    return [...this.outright, ...first, ...findings.filter((finding) => finding !== unnamed)];
  }

  yieldsToPreemption(info: NodeInfo): boolean {
    if (this.outright.length > 0 || this.named?.has(info.name) === false) return false;
    const failing = this.#current().find((filter) => filter.refusal(info));
    return !failing || (failing.yieldsToPreemption?.(info) ?? false);
  }

  /** For a search, which asks only whether a node passes, and has dealt with `outright` and `named` itself. */
  get nodeFilters(): readonly NodeFilter[] {
    return this.#current();
  }

  /** A trial leaves the counts as it found them, unless they were dropped in the middle of it. */
  #current(): readonly NodeFilter[] {
    if (this.#generation !== this.#counts.generation) this.#prepare();
    return this.#filters;
  }

  #prepare(): void {
    const attempt = { cluster: this.#cluster, pod: this.#pod, args: this.#profile.args };
    const filters: NodeFilter[] = [];
    const outright: ExplainedRefusal[] = [];
    this.#generation = this.#counts.generation;
    for (const plugin of this.#profile.filters) {
      const prepared = plugin.filter?.(attempt);
      if (!prepared) continue;
      if ('reasons' in prepared) outright.push(prepared);
      else filters.push(prepared);
    }
    this.#filters = filters;
    this.outright = outright;
  }
}

/** The nominated pods whose room on a node this pod must respect. */
const nomineesAhead = (cluster: Cluster, pod: Pod, info: NodeInfo): Pod[] =>
  cluster
    .index(Nominations)
    .on(info.name)
    .filter((other) => other.key !== pod.key && other.spec.priority >= pod.spec.priority);

/** The scheduler's own view: a node must do both with its nominated pods and without them, since they may never come. */
export function respectingNominees(cluster: Cluster, pod: Pod, plain = new Filters(cluster, pod)): Judge {
  if (cluster.index(Nominations).isEmpty) return plain;
  const ask = <Answer>(info: NodeInfo, question: (judge: Judge) => Answer): Answer => {
    const nominees = nomineesAhead(cluster, pod, info);
    if (nominees.length === 0) return question(plain);
    const crowded = cluster.trial(() => {
      for (const { key } of nominees) cluster.updatePod(key, { node: info.name });
      const filters = new Filters(cluster, pod);
      return filters.refusal(info) && { answer: question(filters) };
    });
    return crowded ? crowded.answer : question(plain);
  };
  return {
    refusal: (info) => ask(info, (judge) => judge.refusal(info)),
    findings: (info) => ask(info, (judge) => judge.findings(info)),
    yieldsToPreemption: (info) => ask(info, (judge) => judge.yieldsToPreemption(info)),
  };
}

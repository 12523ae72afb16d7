import { HOSTNAME } from '../../kube/labels.ts';
import type { TopologyRule } from './rules.ts';

/** A count of pods for each domain of one key, shared by all the pods that carry its rule. It lasts one solve. */
export class TopologyGroup {
  readonly rule: TopologyRule;
  /** Every host is a domain, listed or not. */
  readonly byHost: boolean;
  readonly #start: ReadonlyMap<string, number>;
  /** Kept apart from `#start`, which the many solves of one disruption loop share. */
  #changed: Map<string, number> | null = null;
  /** Shared with other groups, so a new domain makes a new set. */
  #domains: ReadonlySet<string>;

  constructor(rule: TopologyRule, domains: ReadonlySet<string>, start: ReadonlyMap<string, number>) {
    this.rule = rule;
    this.byHost = rule.key === HOSTNAME;
    this.#domains = domains;
    this.#start = start;
  }

  count(domain: string): number {
    return this.#changed?.get(domain) ?? this.#start.get(domain) ?? 0;
  }

  knows(domain: string): boolean {
    return this.byHost || this.#domains.has(domain);
  }

  /** For hostname, only the hosts that have or had a pod. */
  domains(): Iterable<string> {
    return this.byHost ? this.#hosts() : this.#domains;
  }

  /** How many domains held a pod before the solve. */
  get heldAtStart(): number {
    return this.#start.size;
  }

  /** A copy without the changes of its solve. */
  atStart(): TopologyGroup {
    return new TopologyGroup(this.rule, this.#domains, this.#start);
  }

  register(domain: string): void {
    if (!this.knows(domain)) this.#domains = new Set(this.#domains).add(domain);
  }

  record(domain: string): void {
    this.register(domain);
    this.#add(domain, 1);
  }

  /** For a bound pod that the solve is to move. */
  discount(domain: string): void {
    this.#add(domain, -1);
  }

  #add(domain: string, change: number): void {
    const count = this.count(domain) + change;
    (this.#changed ??= new Map()).set(domain, count);
  }

  *#hosts(): Iterable<string> {
    yield* this.#start.keys();
    for (const host of this.#changed?.keys() ?? []) if (!this.#start.has(host)) yield host;
  }
}

import type { Pod } from '../../cluster/pod.ts';
import type { Labels } from '../../kube/labels.ts';
import { domainOf, type Host } from './nodeFilter.ts';
import type { TopologyRule } from './rules.ts';

/** The bound pods that a rule counts, and their domains. */
export class RuleTally {
  /** Any of the rules with its `countsId`. */
  readonly rule: TopologyRule;
  /** Without the domains that hold none. Its order must not show in a result. */
  readonly counts = new Map<string, number>();
  /** Each pod's domain, by its labels and then its key. */
  readonly #domains = new Map<Labels, Map<string, string>>();

  constructor(rule: TopologyRule) {
    this.rule = rule;
  }

  add({ key, labels }: Pod, host: Host): void {
    const domain = domainOf(this.rule, host);
    const alike = this.#domains.get(labels) ?? new Map<string, string>();
    if (domain === undefined || alike.has(key)) return;
    this.#domains.set(labels, alike.set(key, domain));
    this.counts.set(domain, (this.counts.get(domain) ?? 0) + 1);
  }

  delete({ key, labels }: Pod): void {
    const alike = this.#domains.get(labels);
    const domain = alike?.get(key);
    if (!alike || domain === undefined) return;
    if (alike.delete(key) && alike.size === 0) this.#domains.delete(labels);
    const left = (this.counts.get(domain) ?? 0) - 1;
    if (left > 0) this.counts.set(domain, left);
    else this.counts.delete(domain);
  }

  /** The domain of each of these pods that it counts. */
  domainsOf(podsByLabels: ReadonlyMap<Labels, readonly Pod[]>): string[] {
    const domains: string[] = [];
    for (const labels of (podsByLabels.size < this.#domains.size ? podsByLabels : this.#domains).keys()) {
      const [pods, alike] = [podsByLabels.get(labels), this.#domains.get(labels)];
      if (!pods || !alike) continue;
      for (const { key } of pods) {
        const domain = alike.get(key);
        if (domain !== undefined) domains.push(domain);
      }
    }
    return domains;
  }
}

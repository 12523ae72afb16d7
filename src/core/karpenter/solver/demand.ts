import type { Cluster } from '../../cluster/cluster.ts';
import type { Pod } from '../../cluster/pod.ts';
import { specText, type PodSpec } from '../../kube/pod.ts';
import { requestsOf } from '../../kube/resources.ts';
import type { Settings } from '../../kube/scenario.ts';
import { heaviest, requiredAlternatives, withTerm } from '../requirements/podRequirements.ts';
import type { Requirements } from '../requirements/requirements.ts';
import { rulesOf, type Era, type TopologyRule } from '../topology/rules.ts';
import type { NodeLoad } from './load.ts';
import { relax, withoutPreferences, type Dropped } from './relaxation.ts';

/** What the pods of one spec ask for, at one stage of relaxation. */
export class Demand {
  readonly spec: PodSpec;
  readonly load: NodeLoad;
  /** Equal only for equal loads and tolerations. */
  readonly reachId: string;
  readonly strict: Requirements;
  /** With the heaviest preferred node affinity term. */
  readonly requirements: Requirements;
  readonly rules: readonly TopologyRule[];
  readonly inverseRules: readonly TopologyRule[];
  readonly #namespace: string;
  readonly #era: Era;
  #relaxed: { demand: Demand; dropped: Dropped } | null | undefined;

  constructor(spec: PodSpec, namespace: string, era: Era) {
    const { own, inverse } = rulesOf(spec, namespace, era);
    this.spec = spec;
    this.load = requestsOf(spec.requests);
    this.reachId = specText({ requests: spec.requests, tolerations: spec.tolerations });
    [this.strict] = requiredAlternatives(spec);
    this.requirements = withTerm(this.strict, heaviest(spec.preferredNodeAffinity)?.term);
    this.rules = own;
    this.inverseRules = inverse;
    this.#namespace = namespace;
    this.#era = era;
  }

  relaxed(): { demand: Demand; dropped: Dropped } | null {
    if (this.#relaxed === undefined) {
      const next = relax(this.spec);
      this.#relaxed = next && { demand: new Demand(next.spec, this.#namespace, this.#era), dropped: next.dropped };
    }
    return this.#relaxed;
  }
}

/** Each spec's demand, worked out once for a run. */
export class Demands {
  readonly #settings: Settings;
  readonly #known = new WeakMap<PodSpec, Map<string, Demand>>();

  constructor(cluster: Cluster) {
    this.#settings = cluster.settings;
  }

  of({ spec, namespace }: Pod): Demand {
    let byNamespace = this.#known.get(spec);
    if (!byNamespace) this.#known.set(spec, (byNamespace = new Map()));
    let demand = byNamespace.get(namespace);
    if (!demand) {
      const { karpenter, topologyRule } = this.#settings;
      const heeded = karpenter['preference-policy'] === 'Ignore' ? withoutPreferences(spec) : spec;
      byNamespace.set(namespace, (demand = new Demand(heeded, namespace, topologyRule)));
    }
    return demand;
  }
}

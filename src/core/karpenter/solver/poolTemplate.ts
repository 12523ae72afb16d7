import { daemonSpec } from '../../cluster/daemons.ts';
import type { NodePool } from '../../kube/capacity.ts';
import { NODE_POOL } from '../../kube/labels.ts';
import { compareText } from '../../kube/order.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import type { HostPort, PodSpec } from '../../kube/pod.ts';
import { requestsOf } from '../../kube/resources.ts';
import { blockingTaint } from '../../kube/taints.ts';
import type { DaemonSet } from '../../kube/workloads.ts';
import { requiredAlternatives } from '../requirements/podRequirements.ts';
import { allows, ANY, oneOf } from '../requirements/requirement.ts';
import {
  claimConflict,
  intersects,
  labelRequirements,
  narrowed,
  requirementsOf,
  type Requirements,
} from '../requirements/requirements.ts';
import type { Era } from '../topology/rules.ts';
import { NO_LOAD, plus, type NodeLoad } from './load.ts';
import { offeringTest, type MachineCatalogue, type Machine } from './machines.ts';

export interface Daemon {
  readonly ref: Ref;
  readonly spec: PodSpec;
  readonly alternatives: readonly Requirements[];
  readonly load: NodeLoad;
}

/** A pool's new claim, before any pod is on it. */
export interface PoolTemplate {
  readonly pool: NodePool;
  readonly requirements: Requirements;
  /** No pod adds any. */
  readonly hasMinValues: boolean;
  readonly machines: readonly Machine[];
  /** Those that could run on some node of the pool. Every new node keeps room for them all. */
  readonly daemons: readonly Daemon[];
  readonly overhead: NodeLoad;
  readonly ports: readonly HostPort[];
  /** For each key, the values that the pool could produce, available or not. */
  readonly domains: ReadonlyMap<string, readonly string[]>;
}

export function daemonOf(daemonSet: DaemonSet): Daemon {
  const spec = daemonSpec(daemonSet);
  return { ref: refOf(daemonSet), spec, alternatives: requiredAlternatives(spec), load: requestsOf(spec.requests) };
}

function domainsOf(requirements: Requirements, machines: readonly Machine[]): Map<string, string[]> {
  const domains = new Map<string, Set<string>>();
  for (const source of [requirements, ...machines.map((machine) => machine.requirements)]) {
    for (const [key, { complement, values }] of source) {
      const known = domains.get(key) ?? new Set();
      for (const value of complement ? [] : values) if (allows(requirements.get(key) ?? ANY, value)) known.add(value);
      domains.set(key, known);
    }
  }
  return new Map([...domains].map(([key, values]) => [key, [...values]]));
}

function templateOf(pool: NodePool, catalogue: MachineCatalogue, daemons: readonly Daemon[], era: Era): PoolTemplate {
  const written = requirementsOf(pool.requirements);
  const labelled = narrowed(written, labelRequirements(pool.nodeLabels));
  const requirements = narrowed(labelled, [[NODE_POOL, oneOf([pool.name])]]);
  const allowed = offeringTest(requirements);
  const running = daemons.filter(
    ({ spec, alternatives }) =>
      !blockingTaint(spec.tolerations, pool.taints) &&
      alternatives.some((wanted) => !claimConflict(requirements, wanted, catalogue.wellKnown)),
  );
  return {
    pool,
    requirements,
    hasMinValues: [...requirements.values()].some(({ minValues }) => minValues > 0),
    machines: catalogue.machines.filter(
      (machine) => intersects(machine.requirements, requirements) && machine.offerings.some(allowed),
    ),
    daemons: running,
    overhead: running.reduce((sum, { load }) => plus(sum, load), NO_LOAD),
    ports: running.flatMap(({ spec }) => spec.hostPorts),
    domains: domainsOf(era === 'current' ? labelled : written, catalogue.machines),
  };
}

/** In the order in which they are tried. */
export function templatesOf(
  offers: readonly { readonly pool: NodePool; readonly catalogue: MachineCatalogue }[],
  daemons: readonly Daemon[],
  era: Era,
): PoolTemplate[] {
  return offers
    .toSorted(({ pool: a }, { pool: b }) => b.weight - a.weight || compareText(b.name, a.name))
    .map(({ pool, catalogue }) => templateOf(pool, catalogue, daemons, era));
}

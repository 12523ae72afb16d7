import type { Launcher } from '../cloud/launcher.ts';
import type { Cluster } from '../cluster/cluster.ts';
import type { InstanceType, NodePool, Offering } from '../kube/capacity.ts';
import type { Settings } from '../kube/scenario.ts';
import { catalogueOf, type MachineCatalogue } from './solver/machines.ts';
import { daemonOf, templatesOf, type Daemon, type PoolTemplate } from './solver/poolTemplate.ts';
import type { KarpenterState, UnavailableOffering } from './state.ts';

/** What the pools could launch now. */
export interface PoolSupply extends Pick<MachineCatalogue, 'wellKnown'> {
  /** By pool, whatever its requirements. */
  readonly machines: ReadonlyMap<string, MachineCatalogue['machines']>;
  readonly templates: readonly PoolTemplate[];
  readonly daemons: readonly Daemon[];
}

const GATE_DEFAULTS = { ReservedCapacity: true, SpotToSpotConsolidation: false };

export function gateIsOn({ karpenter }: Settings, gate: keyof typeof GATE_DEFAULTS): boolean {
  const written = karpenter['feature-gates'].map((item) => item.split('=')).findLast(([name]) => name?.trim() === gate);
  return written ? /^(true|t|1)$/i.test(written[1]?.trim() ?? '') : GATE_DEFAULTS[gate];
}

export const offeringKey = ({ instanceType, zone, capacityType }: Omit<UnavailableOffering, 'until'>): string =>
  `${instanceType} ${zone} ${capacityType}`;

/** The latest for each list of types, which the many runs of one question share. */
const catalogues = new WeakMap<
  readonly InstanceType[],
  { readonly key: string; readonly catalogue: MachineCatalogue }
>();

function catalogueNow(
  settings: Settings,
  types: readonly InstanceType[],
  { unavailable }: KarpenterState,
): MachineCatalogue {
  const reserves = gateIsOn(settings, 'ReservedCapacity');
  const key = [reserves, ...unavailable.keys()].join();
  const known = catalogues.get(types);
  if (known?.key === key) return known.catalogue;
  const isAvailable = ({ name }: InstanceType, offering: Offering) =>
    (reserves || offering.capacityType !== 'reserved') &&
    !unavailable.has(offeringKey({ instanceType: name, ...offering }));
  const catalogue = catalogueOf(types, isAvailable);
  catalogues.set(types, { key, catalogue });
  return catalogue;
}

type TypesByPool = readonly (readonly [NodePool, readonly InstanceType[]])[];

function supplyOf({ objects, settings }: Cluster, types: TypesByPool, state: KarpenterState): PoolSupply {
  const offers = types.map(([pool, own]) => ({ pool, catalogue: catalogueNow(settings, own, state) }));
  const daemons = objects.all('DaemonSet').map(daemonOf);
  return {
    wellKnown: new Set(offers.flatMap(({ catalogue }) => [...catalogue.wellKnown])),
    machines: new Map(offers.map(({ pool, catalogue }) => [pool.name, catalogue.machines])),
    daemons,
    templates: templatesOf(offers, daemons, settings.topologyRule),
  };
}

/** Works the supply out again only when something that it is made of has changed. */
export function cachedSupply(cluster: Cluster, cloud: Launcher, state: KarpenterState): () => PoolSupply {
  let kept: { types: TypesByPool; key: string; supply: PoolSupply } | undefined;
  return () => {
    const types = cluster.objects.all('NodePool').map((pool) => [pool, cloud.instanceTypes(pool.name)] as const);
    const key = [
      cluster.objects.epoch('NodePool'),
      cluster.objects.epoch('DaemonSet'),
      ...state.unavailable.keys(),
    ].join();
    if (kept?.key !== key || kept.types.some(([, own], index) => own !== types[index]?.[1]))
      kept = { types, key, supply: supplyOf(cluster, types, state) };
    return kept.supply;
  };
}

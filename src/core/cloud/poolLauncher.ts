import type { InstanceType } from '../kube/capacity.ts';
import { CAPACITY_TYPE, HOSTNAME, INSTANCE_TYPE, NODE_POOL, withLabels, ZONE } from '../kube/labels.ts';
import type { FaultKind } from '../kube/scenario.ts';
import type { Millis } from '../kube/time.ts';
import { builtInCatalogue } from './catalogue.ts';
import { API_ERROR, faultFor, traitsOf } from './faults.ts';
import { instanceId, isPoweredOn, type Fleet, type Instance } from './fleet.ts';
import type { Launcher, LaunchOption, LaunchRequest, LaunchResult } from './launcher.ts';

interface TypesOnOffer {
  readonly key: string;
  readonly list: readonly InstanceType[];
  readonly byName: ReadonlyMap<string, InstanceType>;
}

const describeOption = ({ instanceType, offering }: LaunchOption): string =>
  `${instanceType.name}, ${offering.capacityType}, in ${offering.zone}`;

/** Single instances on request, as Karpenter launches them, and the price of every instance. */
export class PoolLauncher implements Launcher {
  readonly #fleet: Fleet;
  #types: TypesOnOffer | null = null;

  constructor(fleet: Fleet) {
    this.#fleet = fleet;
  }

  instanceTypes(): readonly InstanceType[] {
    return this.#typesOnOffer().list;
  }

  launch(request: LaunchRequest): LaunchResult {
    const { pool, name } = request;
    const note = { type: 'cloudCall', call: 'Create', group: pool, detail: name } as const;
    const result = this.#tryOptions(request);
    this.#fleet.cluster.note(
      result.outcome === 'launched'
        ? { ...note, detail: `${name}: ${describeOption(result.option)}` }
        : { ...note, error: result.message },
    );
    return result;
  }

  terminate(name: string): void {
    const instance = this.#fleet.state.instances.get(name);
    if (instance) this.#fleet.cluster.note({ type: 'cloudCall', call: 'Delete', group: instance.group, detail: name });
    this.#fleet.terminate(name);
  }

  pricePerHour(name: string): number | null {
    const { cluster, state } = this.#fleet;
    const instance = state.instances.get(name);
    const boot = state.boots.get(name);
    if (!instance || (boot && !isPoweredOn(boot))) return null;
    if (instance.owner === 'NodeGroup') return cluster.objects.get('NodeGroup', instance.group)?.pricePerHour ?? null;
    return this.#listPrice(instance) ?? instance.pricePerHour ?? null;
  }

  interruptions(): ReadonlyMap<string, Millis> {
    return this.#fleet.state.interruptions;
  }

  #listPrice(instance: Instance): number | undefined {
    const labels = this.#fleet.labelsOf(instance);
    if (!labels) return undefined;
    const { instanceType = '', zone, capacityType } = traitsOf(instance.group, labels);
    const offerings = this.#typesOnOffer().byName.get(instanceType)?.offerings;
    return offerings?.find((offering) => offering.zone === zone && offering.capacityType === capacityType)
      ?.pricePerHour;
  }

  #typesOnOffer(): TypesOnOffer {
    const { cluster, state } = this.#fleet;
    const written = cluster.objects.count('InstanceType') > 0;
    const key = written ? `written ${cluster.objects.epoch('InstanceType')}` : `built in ${state.zones.size}`;
    if (this.#types?.key === key) return this.#types;
    const list = written ? cluster.objects.all('InstanceType') : builtInCatalogue([...state.zones]);
    return (this.#types = { key, list, byName: new Map(list.map((type) => [type.name, type])) });
  }

  #tryOptions(request: LaunchRequest): LaunchResult {
    const soldOut: LaunchOption[] = [];
    for (const option of request.options) {
      const { zone, capacityType } = option.offering;
      const traits = { nodeGroup: request.pool, zone, capacityType, instanceType: option.instanceType.name };
      const fault = faultFor(this.#fleet.state.faults, traits);
      if (fault === 'apiError') return { outcome: 'error', message: API_ERROR };
      if (fault === 'stockout' || fault === 'quota') soldOut.push(option);
      else return { outcome: 'launched', option, soldOut, ...this.#start(request, option, fault) };
    }
    const message = 'insufficient capacity, all requested instance types were unavailable during launch';
    return { outcome: 'soldOut', message, soldOut };
  }

  #start(request: LaunchRequest, { instanceType, offering }: LaunchOption, fault: FaultKind | null) {
    const { pool, name, annotations, taints } = request;
    const labels = withLabels(request.labels, [
      ...instanceType.nodeLabels,
      [HOSTNAME, name],
      [ZONE, offering.zone],
      [INSTANCE_TYPE, instanceType.name],
      [CAPACITY_TYPE, offering.capacityType],
      [NODE_POOL, pool],
    ]);
    const { allocatable, capacity, bootTime } = instanceType;
    this.#fleet.requireRoom(1);
    const { readyAt } = this.#fleet.launch(
      { name, id: instanceId(pool, name), owner: 'NodePool', group: pool, pricePerHour: offering.pricePerHour },
      { labels, annotations, taints, allocatable, capacity },
      bootTime,
      fault,
    );
    return { labels, readyAt };
  }
}

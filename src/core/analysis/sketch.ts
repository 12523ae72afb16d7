import { isDaemon, isReady, type Pod } from '../cluster/pod.ts';
import { launchZonesOf } from '../kube/capacity.ts';
import { zoneOf } from '../kube/labels.ts';
import { refOf, type Ref } from '../kube/meta.ts';
import { compareNames } from '../kube/order.ts';
import { topWorkloads } from '../cluster/ownership.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { workloadFinder } from '../simulation/view/workloadViews.ts';

/** The first few of something, and how many more there are. */
export interface Few<Item> {
  readonly shown: readonly Item[];
  readonly more: number;
}

export interface PodSketch {
  readonly look: number;
  readonly ready: boolean;
}

export interface NodeSketch {
  readonly name: string;
  readonly state: 'ready' | 'booting' | 'down' | 'cordoned';
  readonly pods: Few<PodSketch>;
}

/** A board small enough to stand beside another, or on a card. */
export interface Sketch {
  readonly zones: readonly {
    readonly name: string;
    readonly pods: number;
    readonly faulty: boolean;
    readonly nodes: Few<NodeSketch>;
  }[];
  readonly pending: Few<PodSketch>;
  readonly nodes: number;
  readonly costPerHour: number;
}

const SHOWN = { nodes: 8, pods: 16 };

const few = <Source, Item>(all: readonly Source[], limit: number, draw: (source: Source) => Item): Few<Item> => ({
  shown: all.slice(0, limit).map(draw),
  more: Math.max(0, all.length - limit),
});

/** Boards that share `looks` give a workload the same colour. */
export function sketchOf({ cluster, cloud }: Simulation, looks = new Map<Ref, number>()): Sketch {
  const workloadOf = workloadFinder(cluster);
  const lookOf = (workload: Ref) => looks.get(workload) ?? (looks.set(workload, looks.size), looks.size - 1);
  topWorkloads(cluster).map(refOf).forEach(lookOf);
  const sketchPods = (pods: readonly Pod[]) =>
    few(pods, SHOWN.pods, (pod) => ({ look: lookOf(workloadOf(pod)), ready: isReady(pod) }));
  const machines = [
    ...cluster.nodes.map(
      ({ name, node, pods }) =>
        ({
          name,
          zone: zoneOf(node.labels) ?? '',
          pods: pods.filter((pod) => !isDaemon(pod)),
          state:
            node.silentSince !== null || node.condition !== 'Ready'
              ? 'down'
              : node.unschedulable
                ? 'cordoned'
                : 'ready',
        }) as const,
    ),
    ...cloud
      .pendingInstances()
      .map(({ name, labels }) => ({ name, zone: zoneOf(labels) ?? '', pods: [], state: 'booting' }) as const),
  ];
  const groupZones = cluster.objects.all('NodeGroup').flatMap(launchZonesOf);
  const zones = [...new Set([...cluster.settings.zones, ...groupZones, ...machines.map(({ zone }) => zone)])]
    .sort(compareNames)
    .map((name) => {
      const own = machines.filter(({ zone }) => zone === name);
      return {
        name,
        pods: own.reduce((sum, { pods }) => sum + pods.length, 0),
        faulty: cloud.activeFaults().some(({ zone }) => zone === name),
        nodes: few(own, SHOWN.nodes, (machine) => ({
          name: machine.name,
          state: machine.state,
          pods: sketchPods(machine.pods),
        })),
      };
    });
  return {
    zones,
    pending: sketchPods(cluster.pendingPods()),
    nodes: cluster.nodes.length,
    costPerHour: cloud.costPerHour(),
  };
}

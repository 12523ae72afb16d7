import { groupsWithDriverLabels } from '../../cloud/scalingGroups.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { knownZones } from '../../cluster/spread.ts';
import type { NodeGroup, NodePool } from '../../kube/capacity.ts';
import { ZONE, withoutPrefix } from '../../kube/labels.ts';
import { refOf } from '../../kube/meta.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { sumResources } from '../../kube/resources.ts';
import type { Written } from '../../kube/written.ts';
import type { Change, Edit } from '../../scenario/edits/edit.ts';
import { findObject, withChanges } from '../../scenario/edits/objects.ts';
import { writtenQuantities } from '../../scenario/import/write.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { scaleUpFlagMoves } from './flagMoves.ts';
import { batch, patch, when, type Move } from './move.ts';
import { nodeMoves } from './nodeMoves.ts';

const LABELS = ['spec', 'template', 'metadata', 'labels'];
/** These say what a machine is, so neither a new label nor a wider pool can stand in for them. */
const MACHINE_LABELS = /kubernetes\.io\/(arch|os|hostname|zone|region|instance-type)$/;

/** Keeps a node in each empty zone, since a spread rule does not count a zone that has none. */
export function standbyMoves({ objects, nodes }: Cluster): Move[] {
  const inUse = new Set(nodes.map(({ node }) => node.labels.get(ZONE)));
  const empty = objects.all('NodeGroup').filter(({ minSize, maxSize, template: { labels } }) => {
    const zone = labels.get(ZONE);
    return minSize === 0 && maxSize > 0 && !inUse.has(zone) && inUse.add(zone);
  });
  return when(empty.length > 0, () => ({
    title: `Keep a node in ${empty.map(({ name }) => name).join(' and in ')}`,
    edit: batch(
      empty.map((group) => patch(refOf(group), [['spec', 'minSize'], 1], [['spec', 'size'], group.size || 1])),
    ),
  }));
}

const emptyCopy = (group: Written, name: string, changes: readonly Change[] = []): Edit => ({
  type: 'add',
  object: withChanges(group, [
    { path: ['metadata'], value: { name } },
    { path: ['spec', 'minSize'], value: 0 },
    { path: ['spec', 'size'], value: undefined },
    ...changes,
  ]),
});

function fallbackMoves(text: string, group: NodeGroup): Move[] {
  const written = findObject(text, refOf(group));
  return when(written, () => ({
    title: `Add a group like ${group.name}, of another machine type`,
    caution: 'It needs a type that the cloud still has.',
    edit: emptyCopy(written ?? {}, `${group.name}-fallback`),
  }));
}

/** For a group that the autoscaler misjudges, as its template lacks a label that its nodes get, or shows one zone of many. */
export function templateMoves(text: string, group: NodeGroup): Move[] {
  const written = findObject(text, refOf(group));
  const late = (zone: string) =>
    Array.from(group.lateLabels, ([key, value]) => ({ path: [...LABELS, key], value: value.replace('$zone', zone) }));
  const [zone = group.template.labels.get(ZONE) ?? ''] = group.zones;
  if (group.zones.length < 2 || !written)
    return when(group.lateLabels.size > 0, () => ({
      title: `Put ${[...group.lateLabels.keys()].join(' and ')} on ${group.name}’s template`,
      edit: { type: 'patch', ref: refOf(group), changes: late(zone) },
    }));
  return group.zones.map((only) => ({
    title: `Add a group like ${group.name} for ${only} alone`,
    edit: emptyCopy(written, `${group.name}-${only}`, [
      { path: ['spec', 'zones'], value: undefined },
      { path: [...LABELS, ZONE], value: only },
      ...late(only),
    ]),
  }));
}

function groupMoves(groups: readonly NodeGroup[], specs: readonly PodSpec[]): Move[] {
  const isMissing = (key: string) =>
    !MACHINE_LABELS.test(key) &&
    groups.every(({ template, lateLabels }) => !template.labels.has(key) && !lateLabels.has(key));
  const wanted = new Map(specs.flatMap(({ nodeSelector }) => [...nodeSelector]).filter(([key]) => isMissing(key)));
  return [
    ...groups.flatMap((group) =>
      [1, 2, 5, 20].map((more) => ({
        title: `Raise ${group.name}’s maxSize to ${group.maxSize + more}`,
        family: `${group.name} maxSize`,
        edit: patch(refOf(group), [['spec', 'maxSize'], group.maxSize + more]),
      })),
    ),
    ...when(groups.length > 1, () => ({
      title: 'Double every group’s maxSize',
      lastResort: true,
      edit: batch(groups.map((group) => patch(refOf(group), [['spec', 'maxSize'], 2 * Math.max(1, group.maxSize)]))),
    })),
    ...(groups.length > 0 ? [...wanted] : []).map(([key, value]) => ({
      title: `Label every group’s nodes ${key}=${value}`,
      caution: 'Only if they are the nodes that this label means.',
      lastResort: true,
      edit: batch(groups.map((group) => patch(refOf(group), [[...LABELS, key], value]))),
    })),
  ];
}

function poolMoves(pool: NodePool, zones: readonly string[]): Move[] {
  const requirement = (index: number) => ['spec', 'template', 'spec', 'requirements', index];
  return [
    ...when(pool.limits.size > 0, () => ({
      title: `Double the limits of the pool ${pool.name}`,
      edit: patch(refOf(pool), [['spec', 'limits'], writtenQuantities(sumResources([pool.limits, pool.limits]))]),
    })),
    ...pool.requirements.flatMap(({ key, operator, values }, index): Move[] => {
      if (key === ZONE && operator === 'In')
        return zones
          .filter((zone) => !values.includes(zone))
          .map((zone) => ({
            title: `Let the pool ${pool.name} launch in ${zone}`,
            edit: patch(refOf(pool), [
              [...requirement(index), 'values'],
              [...values, zone],
            ]),
          }));
      return when(!/kubernetes\.io\/(arch|os)$/.test(key), () => ({
        title: `Let the pool ${pool.name} launch any ${withoutPrefix(key)}`,
        caution: 'Only if every workload in the pool can run on such machines.',
        edit: patch(refOf(pool), [requirement(index), undefined]),
      }));
    }),
  ];
}

/** Changes that give pods with these specs more places to go. */
export function growthMoves(text: string, { cluster, actors }: Simulation, specs: readonly PodSpec[]): Move[] {
  const groups = groupsWithDriverLabels(cluster);
  const zones = knownZones(cluster);
  return [
    ...groupMoves(groups, specs),
    ...groups.flatMap((group) => templateMoves(text, group)),
    ...groups.filter(({ name }) => actors.autoscaler?.backoffOf(name)).flatMap((group) => fallbackMoves(text, group)),
    ...scaleUpFlagMoves(cluster),
    ...cluster.objects.all('NodePool').flatMap((pool) => poolMoves(pool, zones)),
    ...nodeMoves(cluster, specs),
  ];
}

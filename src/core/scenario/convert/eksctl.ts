import { asObjectName } from '../../kube/meta.ts';
import { cloud as aws, estimateNode } from '../../catalogue/aws.ts';
import { GIBIBYTE } from '../../catalogue/room.ts';
import type { NodeSetup } from '../../kube/cloud.ts';
import { INSTANCE_TYPE, REGION, ZONE } from '../../kube/labels.ts';
import { amountOf } from '../../kube/resources.ts';
import { within, type Reading } from '../kinds/reader.ts';
import {
  scalarText,
  listAt,
  mappingAt,
  stringAt,
  textAt,
  valueAt,
  type Path,
  type Written,
} from '../../kube/written.ts';
import { writtenQuantities } from '../import/write.ts';

/** Written as a list, or as a map of `key: value:Effect`. */
function taintsOf(group: Written): unknown[] {
  const fromMap = Object.entries(mappingAt(group, ['taints'])).map(([key, written]) => {
    const [effect, value] = scalarText(written).split(':').reverse();
    return { key, value, effect };
  });
  return [...listAt(group, ['taints']), ...fromMap];
}

const WINDOWS_BUILDS: Written = { 2019: '10.0.17763', 2022: '10.0.20348', 2025: '10.0.26100' };

const numberAt = (group: Written, ...path: Path) => Number.parseFloat(textAt(group, path)) || undefined;

/** The zone of each of a group's subnets, or else of each of the VPC's that it may use; undefined where the file does not tell it. */
function subnetZones(group: Written, cluster: Written): (string | undefined)[] {
  const subnetsOf = (side: string) => Object.entries(mappingAt(cluster, ['vpc', 'subnets', side]));
  const zoneOf = ([name, subnet]: [string, unknown]) => stringAt(subnet, ['az']) || (aws.regionOf(name) && name);
  const own = listAt(group, ['subnets']);
  if (own.length === 0) return subnetsOf(group.privateNetworking === true ? 'private' : 'public').map(zoneOf);
  const all = ['private', 'public'].flatMap(subnetsOf);
  return own.map((wanted) => {
    const found = all.find(([name, subnet]) => name === wanted || stringAt(subnet, ['id']) === wanted);
    return found && zoneOf(found);
  });
}

function zonesOf(group: Written, cluster: Written, region: string, { warn }: Reading): unknown[] {
  const own = listAt(group, ['availabilityZones']);
  if (own.length > 0) return [...own];
  const subnets = subnetZones(group, cluster);
  if (subnets.length > 0 && subnets.every(Boolean)) return [...new Set(subnets)];
  const ofCluster = listAt(cluster, ['availabilityZones']);
  if (subnets.length === 0 && ofCluster.length > 0) return [...ofCluster];
  const possible = ofCluster.length > 0 ? ofCluster : ['a', 'b', 'c'].map((letter) => region + letter);
  const zones = [...new Set([...subnets.filter(Boolean), ...possible])].slice(0, subnets.length || undefined);
  const cause = subnets.length > 0 ? 'Not every subnet has its az written' : 'No availabilityZones are written';
  warn('assumed', `${cause}, so groups are taken to span ${zones.join(', ')}.`);
  return zones;
}

/** The cheapest type that its `instanceSelector` allows, if it has one. */
function selectedType(group: Written): string | undefined {
  if (!group.instanceSelector) return undefined;
  const [vCPUs, memory, gpus] = ['vCPUs', 'memory', 'gpus'].map((field) => numberAt(group, 'instanceSelector', field));
  const arch = stringAt(group, ['instanceSelector', 'cpuArchitecture']) === 'arm64' ? 'arm64' : 'amd64';
  return aws
    .machines()
    .filter((each) => each.arch === arch && each.gpus === (gpus ?? 0) && each.cpus === (vCPUs ?? each.cpus))
    .filter(({ mebibytes }) => !memory || mebibytes === memory * 1024)
    .sort((a, b) => a.price - b.price)[0]?.name;
}

function typeOf(group: Written, { warn }: Reading): string {
  const [type = selectedType(group) ?? 'm5.large', ...others] = [
    group.instanceType,
    ...listAt(group, ['instanceTypes']),
    ...listAt(group, ['instancesDistribution', 'instanceTypes']),
  ].filter((each): each is string => typeof each === 'string' && each !== 'mixed');
  if (others.length > 0 || group.instanceSelector)
    warn('assumed', `Of the instance types that this group allows, every node is taken to be ${type}.`);
  return type;
}

function nodeOf(group: Written, type: string, managed: boolean, { warn }: Reading) {
  const family = stringAt(group, ['amiFamily']).toLowerCase();
  const setup: NodeSetup = {
    maxPods: numberAt(group, 'maxPodsPerNode'),
    diskBytes: (numberAt(group, 'volumeSize') ?? 80) * GIBIBYTE,
    image: (['bottlerocket', 'windows'] as const).find((name) => family.startsWith(name)),
  };
  const machine = aws.machines().find(({ name }) => name === type);
  if (!machine) warn('assumed', `The catalogue has no ${type}, so its size is estimated from its name.`);
  if (group.kubeletExtraConfig) warn('notSimulated', 'kubeletExtraConfig is not read.', 'kubeletExtraConfig');
  const estimate = estimateNode(type, setup);
  const roomWith = (own: NodeSetup) => machine?.asNode(own) ?? estimateNode(type, own);
  const room = roomWith(setup);
  // A managed group holds its nodes to fewer pods than the largest have addresses for.
  const most = amountOf(room.capacity, 'cpu') < 30_000 ? 110 : 250;
  const isCapped = managed && !setup.maxPods && amountOf(room.capacity, 'pods') > most;
  const { capacity, allocatable } = isCapped ? roomWith({ ...setup, maxPods: most }) : room;
  const isWindows = setup.image === 'windows';
  return {
    status: { capacity: writtenQuantities(capacity), allocatable: writtenQuantities(allocatable) },
    labels: {
      'kubernetes.io/os': isWindows ? 'windows' : 'linux',
      'kubernetes.io/arch': estimate.arch,
      ...(isWindows && { 'node.kubernetes.io/windows-build': WINDOWS_BUILDS[/\d{4}/.exec(family)?.[0] ?? ''] }),
    },
  };
}

function nodeGroupOf(group: Written, managed: boolean, cluster: Written, reading: Reading): Written {
  const name = stringAt(group, ['name']);
  const region = stringAt(cluster, ['metadata', 'region']) || 'us-west-2';
  const zones = zonesOf(group, cluster, region, reading);
  const type = typeOf(group, reading);
  const { status, labels: systemLabels } = nodeOf(group, type, managed, reading);
  const size = group.desiredCapacity ?? group.minSize ?? Math.min(2, Number(scalarText(group.maxSize ?? 2)));
  const spot =
    group.spot === true || valueAt(group, ['instancesDistribution', 'onDemandPercentageAboveBaseCapacity']) === 0;
  const labels = {
    ...systemLabels,
    [INSTANCE_TYPE]: type,
    [REGION]: region,
    [ZONE]: zones[0],
    'alpha.eksctl.io/nodegroup-name': name,
    ...(managed
      ? { 'eks.amazonaws.com/nodegroup': name, 'eks.amazonaws.com/capacityType': spot ? 'SPOT' : 'ON_DEMAND' }
      : { 'node-lifecycle': spot ? 'spot' : 'on-demand' }),
    ...Object.fromEntries(Object.entries(mappingAt(group, ['labels'])).map(([key, value]) => [key, scalarText(value)])),
  };
  return {
    apiVersion: 'skewlab/v1',
    kind: 'NodeGroup',
    metadata: { name: asObjectName(name) },
    spec: {
      minSize: group.minSize ?? size,
      maxSize: group.maxSize ?? size,
      size,
      zones,
      template: { metadata: { labels }, spec: { taints: taintsOf(group) }, status },
    },
  };
}

export function groupsOfClusterConfig(cluster: Written, reading: Reading): Written[] {
  const groups = ['nodeGroups', 'managedNodeGroups'].flatMap((field) =>
    listAt(cluster, [field]).map((group, index) =>
      nodeGroupOf(mappingAt(group, []), field === 'managedNodeGroups', cluster, within(reading, field, index)),
    ),
  );
  reading.warn(
    'converted',
    `Each node group of the eksctl ClusterConfig became a NodeGroup: ${groups.length} in all.`,
    'kind',
  );
  if (cluster.fargateProfiles) reading.warn('notSimulated', 'Fargate profiles are not simulated.', 'fargateProfiles');
  return groups;
}

import type { Cluster } from '../../cluster/cluster.ts';
import { daemonPodsFor } from '../../cluster/daemons.ts';
import { BETA_REGION, BETA_ZONE, HOSTNAME, labelsId, NODE_GROUP, REGION, ZONE } from '../../kube/labels.ts';
import type { Node } from '../../kube/node.ts';
import { amountOf, sumResources, type Resources } from '../../kube/resources.ts';
import type { Group } from '../context.ts';

const PLACE_LABELS = [HOSTNAME, ZONE, REGION, BETA_ZONE, BETA_REGION, NODE_GROUP];
/** Each cloud's autoscaler also overlooks the labels by which that cloud names a group, an instance, an image or a zone. */
const CLOUD_LABELS = [
  'eks.amazonaws.com/nodegroup',
  'alpha.eksctl.io/nodegroup-name',
  'alpha.eksctl.io/instance-id',
  'k8s.amazonaws.com/eniConfig',
  'topology.ebs.csi.aws.com/zone',
  'topology.k8s.aws/zone-id',
  'topology.gke.io/zone',
  'kubernetes.azure.com/agentpool',
  'kubernetes.azure.com/node-image-version',
  'kubernetes.azure.com/consolidated-additional-properties',
  'agentpool',
  'aksEngineVersion',
  'creationSource',
  'poolName',
  'resourceNameSuffix',
  'topology.disk.csi.azure.com/zone',
  'kops.k8s.io/instancegroup',
  'beta.kubernetes.io/fluentd-ds-ready',
];
const AWS_LABEL = /(amazonaws\.com|eksctl\.io|aws\.com|k8s\.aws)\//;
const MEMORY_TOLERANCE = 0.015;
const ROOM_TOLERANCE = 0.05;

/** What is compared of two groups' templates. */
export interface Likeness {
  readonly capacity: Resources;
  readonly allocatable: Resources;
  readonly free: Resources;
  readonly labels: string;
  /** On AKS, the groups of one pool are similar whatever else differs. */
  readonly aksPool: string | undefined;
}

/** Only AWS's autoscaler overlooks `lifecycle`; anywhere else that plain word is the user's own label. */
const isOnAws = ({ labels }: Node): boolean => [...labels.keys()].some((key) => AWS_LABEL.test(key));

/** For use inside a trial. */
export function likenessOf(cluster: Cluster, template: Node): Likeness {
  const { capacity, allocatable } = template;
  const ignored = [...PLACE_LABELS, ...CLOUD_LABELS, ...cluster.settings.clusterAutoscaler['balancing-ignore-label']];
  if (isOnAws(template)) ignored.push('lifecycle');
  const taken = sumResources(daemonPodsFor(cluster, template).map(({ spec }) => spec.requests));
  return {
    capacity,
    allocatable,
    free: new Map([...allocatable].map(([name, amount]) => [name, amount - amountOf(taken, name)])),
    labels: labelsId(new Map([...template.labels].filter(([key]) => !ignored.includes(key)))),
    aksPool: template.labels.get('kubernetes.azure.com/agentpool') || template.labels.get('agentpool'),
  };
}

function within(a: Resources, b: Resources, tolerance: (resource: string) => number): boolean {
  return [...a.keys(), ...b.keys()].every((name) => {
    const [first, second] = [amountOf(a, name), amountOf(b, name)];
    return Math.abs(first - second) <= Math.max(first, second, 0) * tolerance(name);
  });
}

const areAlike = (a: Likeness, b: Likeness): boolean =>
  a.labels === b.labels &&
  within(a.capacity, b.capacity, (name) => (name === 'memory' ? MEMORY_TOLERANCE : 0)) &&
  within(a.allocatable, b.allocatable, () => ROOM_TOLERANCE) &&
  within(a.free, b.free, () => ROOM_TOLERANCE);

export const areSimilar = (a: Likeness, b: Likeness): boolean =>
  (Boolean(a.aksPool) && a.aksPool === b.aksPool) || areAlike(a, b);

export interface Increase {
  readonly group: Group;
  readonly from: number;
  to: number;
}

/** Hands the nodes out one by one, each to the smallest group that has room. */
export function shareOut(groups: readonly Group[], count: number): Increase[] {
  const shares = groups.map((group) => ({ group, from: group.target, to: group.target }));
  shares.sort((a, b) => a.from - b.from);
  for (let given = 0; given < count; given++) {
    const open = shares.filter(({ group, to }) => to < group.maxSize);
    if (open.length === 0) break;
    open.reduce((smallest, share) => (share.to < smallest.to ? share : smallest)).to++;
  }
  return shares.filter(({ from, to }) => to > from);
}

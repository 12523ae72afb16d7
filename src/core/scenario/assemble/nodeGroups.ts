import type { NodeGroup } from '../../kube/capacity.ts';
import { NO_LABELS, NODE_GROUP, withLabels, ZONE, withoutPrefix, zoneOf } from '../../kube/labels.ts';
import { groupNameOf, type Node } from '../../kube/node.ts';
import { compareText } from '../../kube/order.ts';
import { SECOND } from '../../kube/time.ts';
import type { NodesFlag } from '../convert/autoscalerFlags.ts';
import { asObjectName } from '../../kube/meta.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { commonLabels, derived, type ScenarioDraft, type Placed } from './draft.ts';

const GKE_POOL = 'cloud.google.com/gke-nodepool';
/** How each cloud names a node's group. */
export const POOL_LABELS = [
  'eks.amazonaws.com/nodegroup',
  'alpha.eksctl.io/nodegroup-name',
  GKE_POOL,
  'kubernetes.azure.com/agentpool',
  'agentpool',
  'kops.k8s.io/instancegroup',
];
const PER_NODE_LABELS = /^(kubernetes\.io\/hostname|alpha\.eksctl\.io\/instance-id)$/;
const PASSING_TAINTS = /^(node\.kubernetes\.io\/|node\.cloudprovider\.|ToBeDeletedBy|DeletionCandidateOf)/;

/** Marks an inferred group whose bounds nothing in the input gives. */
const GUESSED_BOUNDS = 'skewlab/guessed-bounds';

/** The guess is that the group keeps its size, so bounds that differ have been edited since. */
export const hasGuessedBounds = ({ annotations, minSize, maxSize }: NodeGroup): boolean =>
  annotations.has(GUESSED_BOUNDS) && minSize === maxSize;

const poolOf = ({ labels }: Node) => POOL_LABELS.map((key) => labels.get(key)).find(Boolean) ?? '';

/** A GKE pool has one scaling group in each zone. */
function groupNameFor(node: Node): string | null {
  if (!node.live || groupNameOf(node) !== null) return null;
  return (
    asObjectName(node.labels.has(GKE_POOL) ? `${poolOf(node)}-${zoneOf(node.labels) ?? ''}` : poolOf(node)) || null
  );
}

/** The names that EKS and eksctl give to a pool's scaling group. */
const GENERATED_NAME = /^eks-(.+)-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$|^eksctl-.+?-nodegroup-(.+)-NodeGroup-\w+$/;

/** What may follow a pool's name: a domain, ids and generic words. Any other word, such as `arm`, makes it another pool's. */
const NAME_ENDING = /^(-([\da-f]{4,}|asg|ng|nodegroup|node|nodes|group|pool|workers?|vmss))*(\..*)?$/i;

const isNamedAfter = (name: string, pool: string): boolean =>
  [...name.matchAll(/^|[-.]/g)].some(({ index, 0: mark }) => {
    const rest = name.slice(index + mark.length);
    return rest.startsWith(pool) && NAME_ENDING.test(rest.slice(pool.length));
  });

export const stemOf = (name: string): string => withoutPrefix(name).replace(/-grp$/, '');

/** The pool that a scaling group is named after: the one that its name spells out, or else the first of these that fits. */
export function poolIn(name: string, pools: readonly string[]): string | undefined {
  const [, managed, unmanaged] = GENERATED_NAME.exec(name) ?? [];
  return managed ?? unmanaged ?? pools.find((pool) => isNamedAfter(name, pool));
}

/** On GKE and AKS a group's name begins its nodes' names. Elsewhere it holds the pool's name, and the closest fit counts. */
function boundsFor(node: Node, pools: readonly string[], known: readonly NodesFlag[]): NodesFlag | undefined {
  const byLength = known.toSorted((a, b) => stemOf(a.name).length - stemOf(b.name).length);
  return (
    byLength.findLast(({ name }) => stemOf(name) !== '' && node.name.startsWith(stemOf(name))) ??
    byLength.find(({ name }) => !name.includes('/') && poolIn(name, pools) === poolOf(node))
  );
}

function groupOf(
  name: string,
  nodes: readonly [Node, ...Node[]],
  bounds: Omit<NodesFlag, 'name'> | undefined,
): NodeGroup {
  const [{ allocatable, capacity, taints }] = nodes;
  const zones = [...new Set(nodes.flatMap(({ labels }) => labels.get(ZONE) ?? []))].sort(compareText);
  const labels = commonLabels(nodes, PER_NODE_LABELS);
  // Labels that repeat the zone, such as a storage driver's, follow each new node's zone.
  const zonal = [...nodes[0].labels.keys()].filter(
    (key) => key !== ZONE && zones.length > 1 && nodes.every((node) => node.labels.get(key) === node.labels.get(ZONE)),
  );
  return {
    kind: 'NodeGroup',
    name,
    namespace: '',
    labels: NO_LABELS,
    annotations: bounds ? NO_LABELS : new Map([[GUESSED_BOUNDS, 'true']]),
    owner: null,
    createdAt: 0,
    live: true,
    minSize: bounds?.minSize ?? nodes.length,
    maxSize: bounds?.maxSize ?? nodes.length,
    size: 0,
    bootTime: 90 * SECOND,
    pricePerHour: 0,
    zones,
    options: {},
    lateLabels: new Map(zonal.map((key) => [key, '$zone'])),
    template: {
      labels: zones[0] ? withLabels(labels, [[ZONE, zones[0]]]) : labels,
      annotations: NO_LABELS,
      taints: taints.filter(({ key }) => !PASSING_TAINTS.test(key)),
      allocatable,
      capacity,
    },
  };
}

type Groups = readonly Placed<NodeGroup>[];

const namesOf = (groups: Groups) => groups.map(({ object }) => object.name).join(', ');

/** One note for all, since a cluster may have dozens. */
function noteGroups(draft: ScenarioDraft, inferred: Groups, unbounded: Groups): void {
  if (inferred[0]) {
    const message =
      inferred.length > 1
        ? `The node groups ${namesOf(inferred)} are inferred from their nodes’ labels.`
        : `The node group ${namesOf(inferred)} is inferred from its nodes’ labels.`;
    draft.note(inferred[0].entry, 'converted', message, 'metadata', 'labels');
  }
  if (unbounded[0]) {
    const message =
      unbounded.length > 1
        ? `The bounds of the node groups ${namesOf(unbounded)} are not known, so each is held at its size.`
        : `The bounds of the node group ${namesOf(unbounded)} are not known, so its size is held at ${unbounded[0].object.maxSize}.`;
    draft.note(unbounded[0].entry, 'assumed', message, 'metadata');
  }
}

export const leftOutNote = (groups: readonly NodesFlag[]): string =>
  `No node shows what these groups launch, so they are left out: ${groups.map(({ name }) => name).join(', ')}. Write a NodeGroup for each.`;

/**
 * Puts live nodes into groups by their cloud's labels. A NodeGroup written with the same name takes them as it is.
 * Returns the known groups that no node is in.
 */
export function inferNodeGroups(draft: ScenarioDraft, known: readonly NodesFlag[]): NodesFlag[] {
  const groups = groupBy(draft.all('Node'), ({ object }) => groupNameFor(object));
  const pools = [...groups.values()].map(([{ object }]) => poolOf(object)).sort((a, b) => b.length - a.length);
  const unmatched = new Map(known.map((bounds) => [bounds.name, bounds]));
  const inferred: Placed<NodeGroup>[] = [];
  for (const [name, members] of groups) {
    const nodes = members.map(({ object }) => object) as [Node, ...Node[]];
    const written = draft.get('NodeGroup', name);
    const reported = boundsFor(nodes[0], pools, known);
    unmatched.delete(reported?.name ?? '');
    for (const { object, entry } of members)
      draft.put(
        derived(object, name, () => ({ ...object, labels: withLabels(object.labels, [[NODE_GROUP, name]]) })),
        entry,
      );
    if (written?.entry.item.kind === 'NodeGroup') continue;
    const bounds = reported ?? written?.object;
    const inputs = `${name} ${bounds?.minSize} ${bounds?.maxSize} ${nodes.map((node) => node.name).join()}`;
    draft.put(
      derived(nodes[0].allocatable, inputs, () => groupOf(name, nodes, bounds)),
      members[0].entry,
    );
    inferred.push(draft.get('NodeGroup', name) as Placed<NodeGroup>);
  }
  const all = draft.all('NodeGroup');
  for (const { object } of all) unmatched.delete(object.name);
  noteGroups(
    draft,
    inferred,
    all.filter(({ object }) => hasGuessedBounds(object)),
  );
  const [first] = draft.entries;
  const unseen = [...unmatched.values()];
  if (first && unseen.length > 0) draft.note(first, 'notSimulated', leftOutNote(unseen));
  return unseen;
}

import { POD_TEMPLATE_HASH } from '../kube/labels.ts';
import type { Written } from '../kube/written.ts';
import { renderBlock } from '../scenario/edits/render.ts';
import {
  claimsOf,
  filled,
  isEmpty,
  nodeOf,
  otherRequestsOn,
  podsListedOn,
  podSpecOf,
  type ListedPod,
} from './describedObjects.ts';
import { fieldOf, listOf, pairsOf, valueOf, type Field } from './read/description.ts';
import { podKey } from './read/message.ts';
import { describedName, type Paste } from './read/paste.ts';

const PER_POD_LABELS = /pod-name$|pod-index$|completion-index$/;

export const nodeNameOf = (pod: Field): string => valueOf(pod, 'Node').split('/')[0]!;

function podManifest(
  { namespace, name }: Omit<ListedPod, 'requests'>,
  labels: Written,
  owner: string,
  spec: Written,
): Written {
  const [kind, ownerName] = owner.split('/');
  // A DaemonSet's pod is tied to its node by an affinity that describe does not show.
  const ownerReferences = (kind === 'ReplicaSet' || kind === 'StatefulSet') && [
    { apiVersion: 'apps/v1', kind, name: ownerName, uid: ownerName, controller: true },
  ];
  // The loader infers a workload only from live pods.
  const metadata = filled({ name, namespace, uid: ownerReferences && name, labels, ownerReferences });
  return { apiVersion: 'v1', kind: 'Pod', metadata, spec };
}

/** The labels and owner of a listed pod whose name shows that it is of one workload with a described pod. */
function asReplicaOf(described: Field, { namespace, name }: ListedPod): { labels: Written; owner: string } | null {
  const owner = valueOf(described, 'Controlled By');
  const [kind, ownerName] = owner.split('/');
  if (!ownerName || namespace !== valueOf(described, 'Namespace')) return null;
  const own = pairsOf(described, 'Labels');
  const labels = Object.fromEntries(Object.entries(own).filter(([key]) => !PER_POD_LABELS.test(key)));
  const suffix = name.startsWith(`${ownerName}-`) ? name.slice(ownerName.length + 1) : '';
  if ((kind === 'StatefulSet' ? /^\d+$/ : /^[a-z\d]{5}$/).test(suffix)) return { labels, owner };
  const [, set = '', deployment, hash] = /^((.+)-([a-z\d]{6,10}))-[a-z\d]{5}$/.exec(name) ?? [];
  return ownerName === `${deployment}-${own[POD_TEMPLATE_HASH]}`
    ? { labels: { ...labels, [POD_TEMPLATE_HASH]: hash }, owner: `ReplicaSet/${set}` }
    : null;
}

function listedManifests(node: Field, pods: readonly Field[], priority: number): Written[] {
  const nodeName = valueOf(node, 'Name');
  const described = new Set(pods.filter(nodeNameOf).map((pod) => podKey(describedName(pod))));
  const stays = listOf(node, 'Taints').some(
    (taint) => taint.endsWith(':NoExecute') && !taint.startsWith('node.kubernetes.io/'),
  );
  let others = otherRequestsOn(node);
  return podsListedOn(node)
    .filter((listed) => !described.has(podKey(listed)))
    .map((listed) => {
      const sibling = pods.find((pod) => asReplicaOf(pod, listed));
      const replica = sibling && asReplicaOf(sibling, listed);
      if (replica && replica.owner === valueOf(sibling, 'Controlled By'))
        return podManifest(listed, replica.labels, replica.owner, { nodeName, ...podSpecOf(sibling) });
      const resources = filled({ requests: { ...listed.requests, ...others }, limits: others });
      others = {};
      const containers = [filled({ name: 'all', image: 'unknown', resources })];
      return podManifest(
        listed,
        replica?.labels ?? {},
        '',
        filled({ nodeName, priority, containers, tolerations: stays && [{ operator: 'Exists' }] }),
      );
    });
}

function gapsIn({ pods, nodes }: Paste, priority: number): string[] {
  const any = (test: (pod: Field) => unknown) => pods.some(test);
  const claims = pods.flatMap(claimsOf);
  return [
    'Node affinity, pod affinity and anti-affinity, and the scheduler’s name, are not shown by describe, so no pod here has any.',
    any((pod) => fieldOf(pod, 'Topology Spread Constraints')) &&
      'A spread rule’s minDomains, matchLabelKeys and node policies are not shown, and have their defaults here.',
    claims.length > 0 && `Where the volumes of ${claims.join(', ')} are is not shown, so they are left out.`,
    any((pod) => fieldOf(pod, 'Init Containers')) &&
      'Which init containers are sidecars is not shown, so none is here.',
    any((pod) => valueOf(pod, 'Runtime Class Name')) && 'The overhead of a runtime class is not shown.',
    'A node lists its pods without labels, ports or owners. Those named like a described pod are taken for its replicas, and the rest are bare pods that are not made again.',
    priority > 0 && 'Their priorities are not shown either, and are taken to be too high for preemption.',
    nodes.some((node) => !isEmpty(otherRequestsOn(node))) &&
      'Requests other than CPU and memory are shown only as a node’s total, which is put on one of its pods.',
    'The autoscaler’s groups, limits and NodePools are not shown. Any group here is inferred from the nodes’ labels.',
  ].filter((gap) => typeof gap === 'string');
}

/** The described nodes and pods as manifests, and what these lack. */
export function describedScenario(paste: Paste): { text: string; notShown: string[] } {
  const names = new Set(paste.nodes.map((node) => valueOf(node, 'Name')));
  const pods = paste.pods.filter(
    (pod) => !/^(Succeeded|Failed)/.test(valueOf(pod, 'Status')) && (!nodeNameOf(pod) || names.has(nodeNameOf(pod))),
  );
  const priority = Math.max(0, ...pods.map((pod) => Math.min(1e9, Number(valueOf(pod, 'Priority')) || 0)));
  const notShown = gapsIn({ ...paste, pods }, priority);
  const spec = { title: 'From kubectl describe', notes: notShown.join(' '), duration: '10m' };
  const objects = [
    { apiVersion: 'skewlab/v1', kind: 'Scenario', metadata: { name: 'described' }, spec },
    ...pods.map((pod) =>
      podManifest(
        describedName(pod),
        pairsOf(pod, 'Labels'),
        valueOf(pod, 'Controlled By'),
        filled({ nodeName: nodeNameOf(pod), ...podSpecOf(pod) }),
      ),
    ),
    ...paste.nodes.map(nodeOf),
  ];
  // These may be thousands, and a line of JSON is quick to write and to read again.
  const listed = paste.nodes.flatMap((node) => listedManifests(node, pods, priority)).map((pod) => JSON.stringify(pod));
  return { text: `${[...objects.map(renderBlock), ...listed].join('\n---\n')}\n`, notShown };
}

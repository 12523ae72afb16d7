import { deployment, node, pod } from '../../testing/builders.ts';

export const live = (object, metadata = {}) => ({
  ...object,
  metadata: {
    ...object.metadata,
    uid: `uid-${object.metadata.name}`,
    creationTimestamp: '2026-01-05T09:00:00Z',
    managedFields: [{ manager: 'kubectl' }],
    ...metadata,
  },
});

export const ownedPod = (name, kind, owner, labels, spec = {}) =>
  live(pod(name, labels, { nodeName: 'n1', volumes: [{ name: 'kube-api-access-x', projected: {} }], ...spec }), {
    namespace: 'shop',
    ownerReferences: [{ kind, name: owner, controller: true }],
  });

export const webPod = (name, spec) =>
  ownedPod(name, 'ReplicaSet', 'web-abc', { app: 'web', 'pod-template-hash': 'abc' }, spec);

export const poolNode = (name, zone, labels = { 'eks.amazonaws.com/nodegroup': 'general' }) =>
  live(node(name, zone, { labels }), { creationTimestamp: '2026-01-05T08:00:00Z' });

export const dump = () => ({
  apiVersion: 'v1',
  kind: 'List',
  items: [
    poolNode('n1', 'a'),
    poolNode('n2', 'b'),
    live(deployment('web', 2), { namespace: 'shop' }),
    webPod('web-abc-x'),
    webPod('web-abc-y', { nodeName: 'n2' }),
    live({ apiVersion: 'v1', kind: 'Secret', metadata: { name: 'key' }, stringData: { password: 'hunter2' } }),
  ],
});

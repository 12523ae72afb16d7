import { ZONE, ZONES } from './pods.mjs';

const pinnedTo = (key, values) => ({
  required: { nodeSelectorTerms: [{ matchExpressions: [{ key, operator: 'In', values }] }] },
});

const volume = (name, labels, spec) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name, labels },
  spec: { capacity: { storage: '10Gi' }, csi: { driver: 'disk.example.com', volumeHandle: name }, ...spec },
});

const claim = (metadata, spec) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolumeClaim',
  metadata,
  spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '10Gi' } }, ...spec },
});

function boundClaim({ pick, some, maybe, chance }, name) {
  const accessModes = [pick('ReadWriteOnce', 'ReadWriteOncePod')];
  const labels = maybe(0.5, () => ({
    [pick(ZONE, 'failure-domain.beta.kubernetes.io/zone')]: some(ZONES, 3).join('__'),
  }));
  const nodeAffinity = maybe(0.5, () => pinnedTo(ZONE, some(ZONES, 3)));
  const metadata = { name, annotations: { 'pv.kubernetes.io/bind-completed': 'yes' } };
  return [
    { ...claim(metadata, { accessModes, volumeName: `pv-${name}` }), status: { phase: 'Bound' } },
    ...(chance(0.95)
      ? [volume(`pv-${name}`, labels, { accessModes, nodeAffinity, claimRef: { namespace: 'default', name } })]
      : []),
  ];
}

function waitingClaim({ pick, some, maybe, chance }, name) {
  return [
    claim({ name }, { storageClassName: `class-${name}` }),
    {
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name: `class-${name}` },
      provisioner: pick('disk.example.com', 'disk.example.com', 'kubernetes.io/no-provisioner'),
      volumeBindingMode: chance(0.9) ? 'WaitForFirstConsumer' : 'Immediate',
      allowedTopologies: maybe(0.6, () => [{ matchLabelExpressions: [{ key: ZONE, values: some(ZONES, 3) }] }]),
    },
  ];
}

/** The claims of these names, with what stands behind them. Now and then one is missing. */
export const storageFor = (dice, names) =>
  names.flatMap((name) => (dice.chance(0.04) ? [] : dice.pick(boundClaim, waitingClaim)(dice, name)));

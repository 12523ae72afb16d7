import { ZONE } from '../../kube/labels.ts';
import { pod } from '../../testing/builders.ts';

/** A running pod, with the claim `data-NAME` bound to a disk in one zone. */
export const podWithZonalVolume = (name, nodeName, zone) => [
  pod(name, {}, { nodeName, volumes: [{ name: 'data', persistentVolumeClaim: { claimName: `data-${name}` } }] }),
  {
    apiVersion: 'v1',
    kind: 'PersistentVolumeClaim',
    metadata: { name: `data-${name}` },
    spec: { accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } }, volumeName: `disk-${name}` },
  },
  {
    apiVersion: 'v1',
    kind: 'PersistentVolume',
    metadata: { name: `disk-${name}` },
    spec: {
      accessModes: ['ReadWriteOnce'],
      capacity: { storage: '1Gi' },
      csi: { driver: 'disk.example.com', volumeHandle: name },
      nodeAffinity: {
        required: { nodeSelectorTerms: [{ matchExpressions: [{ key: ZONE, operator: 'In', values: [zone] }] }] },
      },
    },
  },
];

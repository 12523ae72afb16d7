import { refOf } from '../kube/meta.ts';
import type { KubeObject } from '../kube/objects.ts';
import type { Cluster } from './cluster.ts';
import { addWrittenPod } from './podOperations.ts';

/** Puts the objects of time 0 into the cluster: pods last, since admission reads the others. */
export function populate(cluster: Cluster, objects: readonly KubeObject[]): void {
  for (const object of objects) if (object.kind !== 'Node' && object.kind !== 'Pod') cluster.objects.put(object);
  for (const object of objects) if (object.kind === 'Node') cluster.addNode(object);
  for (const object of objects) {
    const refusal = object.kind === 'Pod' && addWrittenPod(cluster, object);
    if (refusal)
      cluster.event('kube-apiserver', 'FailedCreate', refOf(object), `pods "${object.name}" is forbidden: ${refusal}`);
  }
}

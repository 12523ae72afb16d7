import { deletePod } from '../../cluster/podOperations.ts';
import { parseRef, refOf, type Ref } from '../../kube/meta.ts';
import type { StoredObject } from '../../kube/objects.ts';
import { compareText } from '../../kube/order.ts';
import type { Plane } from '../plane.ts';
import { doom } from '../storage/claims.ts';

/** With all that it owns, as the garbage collector would have it. */
export function removeObject(plane: Plane, object: StoredObject): void {
  const { cluster } = plane;
  const ref = refOf(object);
  if (object.kind === 'PersistentVolumeClaim' || object.kind === 'PersistentVolume') doom(plane, ref);
  else cluster.objects.remove(object);
  for (const owned of cluster.objects.ownedBy(ref)) if (owned.kind !== 'PersistentVolume') removeObject(plane, owned);
  for (const pod of cluster.podsOwnedBy(ref)) deletePod(cluster, pod.key);
}

/** A namespace exists as soon as anything is in it. */
function removeNamespace(plane: Plane, name: string): boolean {
  const { cluster } = plane;
  const objects = cluster.objects
    .everything()
    .filter((object) => (object.kind === 'Namespace' ? object.name : object.namespace) === name)
    .sort((a, b) => compareText(refOf(a), refOf(b)));
  const pods = [...cluster.pods.values()].filter(({ namespace }) => namespace === name);
  for (const object of objects) removeObject(plane, object);
  for (const { key } of pods) deletePod(cluster, key);
  return objects.length + pods.length > 0;
}

export function remove(plane: Plane, ref: Ref): string | null {
  const { cluster } = plane;
  const { kind, namespace, name } = parseRef(ref);
  const object = cluster.objects.find(ref);
  const pod = kind === 'Pod' && cluster.pods.get(`${namespace}/${name}`);
  if (kind === 'Namespace' && removeNamespace(plane, name)) return null;
  if (object) removeObject(plane, object);
  else if (pod) {
    if (pod.deletedAt !== null) return `${name} is already terminating.`;
    deletePod(cluster, pod.key);
  } else if (kind === 'Node' && cluster.node(name)) {
    cluster.event('node-controller', 'RemovingNode', ref, `Node ${name} event: Removing Node ${name} from Controller`);
    cluster.removeNode(name);
    return null;
  } else return `there is no ${ref}.`;
  cluster.event('skewlab', 'Deleted', ref, `Deleted ${kind} ${name}`);
  return null;
}

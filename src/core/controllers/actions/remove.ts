import { podByRef } from '../../cluster/ownership.ts';
import { deletePod } from '../../cluster/podOperations.ts';
import { parseRef, refOf, type Ref } from '../../kube/meta.ts';
import type { StoredObject } from '../../kube/objects.ts';
import { compareText } from '../../kube/order.ts';
import { touch, type ControllerContext } from '../context.ts';
import { deleteWhenUnused } from '../storage/claims.ts';

/** With all that it owns, as the garbage collector would have it. */
export function removeObject(context: ControllerContext, object: StoredObject): void {
  const { cluster } = context;
  const ref = refOf(object);
  if (object.kind === 'PersistentVolumeClaim' || object.kind === 'PersistentVolume') deleteWhenUnused(context, ref);
  else cluster.objects.remove(object);
  for (const owned of cluster.objects.ownedBy(ref)) if (owned.kind !== 'PersistentVolume') removeObject(context, owned);
  for (const pod of cluster.podsOwnedBy(ref)) deletePod(cluster, pod.key);
}

/** A namespace exists as soon as anything is in it. */
function removeNamespace(context: ControllerContext, name: string): boolean {
  const { cluster } = context;
  const objects = cluster.objects
    .everything()
    .filter((object) => (object.kind === 'Namespace' ? object.name : object.namespace) === name)
    .sort((a, b) => compareText(refOf(a), refOf(b)));
  const pods = [...cluster.pods.values()].filter(({ namespace }) => namespace === name);
  for (const object of objects) removeObject(context, object);
  for (const { key } of pods) deletePod(cluster, key);
  return objects.length + pods.length > 0;
}

export function remove(context: ControllerContext, ref: Ref): string | null {
  const { cluster } = context;
  const { kind, name } = parseRef(ref);
  const object = cluster.objects.find(ref);
  const pod = podByRef(cluster, ref);
  if (kind === 'Namespace' && removeNamespace(context, name)) return null;
  if (object) removeObject(context, object);
  else if (pod) {
    if (pod.deletedAt !== null) return `${name} is already terminating.`;
    deletePod(cluster, pod.key);
  } else if (kind === 'Node' && cluster.node(name)) {
    cluster.event('node-controller', 'RemovingNode', ref, `Node ${name} event: Removing Node ${name} from Controller`);
    cluster.removeNode(name, 'leave');
    context.state.deletedNodes.set(name, cluster.now);
    for (const { key } of cluster.strayPods()) touch(context, 'kubelet', key);
    return null;
  } else return `there is no ${ref}.`;
  const caveat = kind === 'NodeGroup' ? '. Its nodes end at once, which ignores disruption budgets' : '';
  cluster.event('skewlab', 'Deleted', ref, `Deleted ${kind} ${name}${caveat}`);
  return null;
}

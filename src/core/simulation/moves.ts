import type { Cluster } from '../cluster/cluster.ts';
import { isDaemon, isMirror, podRef, type Pod } from '../cluster/pod.ts';
import { bindPod } from '../cluster/podOperations.ts';
import { volumeOf, volumeReaches } from '../cluster/volumes.ts';
import { BETA_ZONE, withLabels, ZONE, zoneOf, type Labels } from '../kube/labels.ts';
import type { Node } from '../kube/node.ts';
import { claimNamesOf } from '../kube/pod.ts';
import type { PersistentVolume } from '../kube/storage.ts';
import { bindVolumes, findingsOf } from '../scheduler/fit.ts';
import type { ExplainedRefusal } from '../scheduler/verdict.ts';

/** A pod with `nodeName` gets past every rule but these, which its kubelet or its disk enforces. */
export const isPhysical = ({ cause }: ExplainedRefusal): boolean =>
  cause.type === 'room' || cause.type === 'port' || cause.type === 'volume' || cause.type === 'attachLimit';

/** Why a pod cannot be picked up at all, or null. */
export function whyFixed(pod: Pod): string | null {
  if (pod.deletedAt !== null) return `${pod.name} is already terminating.`;
  if (isDaemon(pod) || isMirror(pod))
    return `${pod.name} belongs to its node, as a ${isDaemon(pod) ? 'DaemonSet' : 'static'} pod.`;
  return null;
}

const OFF_NODE = {
  node: null,
  boundAt: null,
  placedBy: null,
  nominatedNode: null,
  unschedulable: null,
  startedAt: null,
  readySince: null,
} as const;

/** Asks a question of the cluster as it would be with the pod lifted off its node. */
export function withPodLifted<Result>(cluster: Cluster, pod: Pod, ask: (lifted: Pod) => Result): Result {
  return cluster.trial(() => ask(cluster.updatePod(pod.key, OFF_NODE)));
}

/** Returns why the move is skipped, or null. */
export function movePod(cluster: Cluster, key: string, target: string | null): string | null {
  const pod = cluster.pods.get(key);
  if (!pod) return `there is no pod ${key}.`;
  const info = cluster.node(target);
  if (target !== null && !info) return `there is no node ${target}.`;
  const fixed = whyFixed(pod);
  if (fixed || pod.node === target) return fixed;
  const obstacle = info && withPodLifted(cluster, pod, (lifted) => findingsOf(cluster, lifted)(info).find(isPhysical));
  if (obstacle) return `${pod.name} cannot run on ${target}: ${obstacle.reasons.join(', ')}.`;
  const lifted = cluster.updatePod(key, OFF_NODE);
  if (info) {
    bindVolumes(cluster, lifted, info);
    bindPod(cluster, key, info.name, 'drag');
  }
  cluster.event(
    'skewlab',
    'Moved',
    podRef(pod),
    info ? `Moved by hand to ${info.name}` : 'Sent back to the scheduler by hand',
  );
  return null;
}

/** Every zone label follows, such as a CSI driver's. */
function labelsInZone(labels: Labels, zone: string): Labels {
  const mirrors = [...labels]
    .filter(([key, value]) => value === zoneOf(labels) && /(^|\/)zone$/.test(key))
    .map(([key]) => key);
  return withLabels(
    labels,
    (mirrors.length > 0 ? mirrors : [ZONE]).map((key) => [key, zone]),
  );
}

function staysBehind(volume: PersistentVolume, moved: Node, zone: string): boolean {
  const zones = (volume.labels.get(ZONE) ?? volume.labels.get(BETA_ZONE))?.split('__');
  return !volumeReaches(volume, moved) || (zones !== undefined && !zones.includes(zone));
}

/** Why a node cannot go to a zone, or null. */
export function whyTiedToZone(cluster: Cluster, name: string, zone: string): string | null {
  const info = cluster.node(name);
  if (!info) return `there is no node ${name}.`;
  const moved = { ...info.node, labels: labelsInZone(info.node.labels, zone) };
  for (const pod of info.pods) {
    for (const claimName of claimNamesOf(pod)) {
      const claim = cluster.objects.get('PersistentVolumeClaim', claimName, pod.namespace);
      const volume = claim && volumeOf(cluster, claim);
      if (volume && staysBehind(volume, moved, zone))
        return `${pod.name} on ${name} uses the volume of ${claimName}, which cannot leave its zone.`;
    }
  }
  return null;
}

/** Returns why the move is skipped, or null. */
export function moveNode(cluster: Cluster, name: string, zone: string): string | null {
  const tie = whyTiedToZone(cluster, name, zone);
  const info = cluster.node(name);
  if (tie || !info) return tie;
  cluster.updateNode(name, { labels: labelsInZone(info.node.labels, zone) });
  cluster.event('skewlab', 'Moved', `Node/${name}`, `Moved by hand to ${zone}, with its pods`);
  return null;
}

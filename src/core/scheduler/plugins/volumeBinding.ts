import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Pod } from '../../cluster/pod.ts';
import {
  bindClaim,
  canProvisionFor,
  provisionVolume,
  storageClassOf,
  volumeOf,
  volumeReaches,
} from '../../cluster/volumes.ts';
import { volumeChoiceOf, type VolumeChoice } from '../../cluster/volumeStock.ts';
import type { Node } from '../../kube/node.ts';
import { claimNamesOf } from '../../kube/pod.ts';
import type { PersistentVolume, PersistentVolumeClaim, StorageClass } from '../../kube/storage.ts';
import { refusalOf, type NodeFilter, type Plugin } from '../plugin.ts';
import type { Cause, ExplainedRefusal, Refusal } from '../verdict.ts';
import { claimNotFound, namedClaims } from './volumeRestrictions.ts';

const name = 'VolumeBinding';
const NONE_FREE = refusalOf(name, "node(s) didn't find available persistent volumes to bind");
const conflictWorded = (reason: string) => ({
  alone: refusalOf(name, reason),
  withNoneFree: refusalOf(name, reason, ...NONE_FREE.reasons),
});
const ELSEWHERE = conflictWorded("node(s) didn't match PersistentVolume's node affinity");
const ELSEWHERE_OLD_WORDING = conflictWorded('node(s) had volume node affinity conflict');
const LOST = refusalOf(name, 'node(s) unavailable due to one or more pvc(s) bound to non-existent pv(s)');
const UNBOUND = refusalOf(name, 'pod has unbound immediate PersistentVolumeClaims');

/** A claim that waits for its first consumer. */
interface WaitingClaim {
  readonly claim: PersistentVolumeClaim;
  readonly storageClass: StorageClass;
  readonly choice: VolumeChoice;
}

class PodVolumes implements NodeFilter {
  readonly #bound: { readonly claim: string; readonly volume: PersistentVolume | undefined }[] = [];
  /** Smallest first, which is the order in which they choose. */
  readonly #waiting: WaitingClaim[] = [];
  readonly #elsewhere: typeof ELSEWHERE;
  /** The first claim that keeps the pod off every node. */
  readonly obstacle: ExplainedRefusal | null;

  constructor(cluster: Cluster, pod: Pod) {
    this.#elsewhere = cluster.settings.behaviours.rewordedVolumeConflict ? ELSEWHERE : ELSEWHERE_OLD_WORDING;
    let missing: ExplainedRefusal | undefined;
    let unbound: ExplainedRefusal | undefined;
    for (const claimName of new Set(claimNamesOf(pod))) {
      const claim = cluster.objects.get('PersistentVolumeClaim', claimName, pod.namespace);
      const storageClass = claim && storageClassOf(cluster, claim);
      if (!claim) missing ??= missingClaim(pod, claimName);
      else if (claim.volumeName !== null) this.#bound.push({ claim: claimName, volume: volumeOf(cluster, claim) });
      else if (storageClass?.bindingMode === 'WaitForFirstConsumer')
        this.#waiting.push({ claim, storageClass, choice: volumeChoiceOf(cluster, claim) });
      else unbound ??= { ...UNBOUND, cause: { type: 'volume', claim: claimName, problem: 'unbound' } };
    }
    this.#waiting.sort((a, b) => a.claim.bytes - b.claim.bytes);
    this.obstacle = missing ?? unbound ?? null;
  }

  refusal({ node }: NodeInfo): Refusal | null {
    const stranded = this.#outOfReach(node);
    if (stranded && !stranded.volume) return LOST;
    if (this.#unserved(node)) return stranded ? this.#elsewhere.withNoneFree : NONE_FREE;
    return stranded ? this.#elsewhere.alone : null;
  }

  cause({ node }: NodeInfo): Cause {
    const stranded = this.#outOfReach(node);
    if (stranded) return { type: 'volume', claim: stranded.claim, problem: stranded.volume ? 'elsewhere' : 'unbound' };
    return { type: 'volume', claim: (this.#unserved(node) as WaitingClaim).claim.name, problem: 'noneFree' };
  }

  bind(cluster: Cluster, node: Node): void {
    for (const [index, volume] of this.#choose(node).entries()) {
      const { claim, storageClass } = this.#waiting[index]!;
      if (volume) bindClaim(cluster, claim, volume);
      else if (canProvisionFor(storageClass, node)) provisionVolume(cluster, claim, storageClass, node);
    }
  }

  #outOfReach(node: Node) {
    return this.#bound.find(({ volume }) => !volume || !volumeReaches(volume, node));
  }

  /** For each waiting claim, the free volume that it would take. */
  #choose(node: Node): (PersistentVolume | undefined)[] {
    const chosen: (PersistentVolume | undefined)[] = [];
    for (const { choice } of this.#waiting) chosen.push(choice.smallestFor(node, chosen));
    return chosen;
  }

  #unserved(node: Node): WaitingClaim | undefined {
    if (this.#waiting.every(({ storageClass }) => canProvisionFor(storageClass, node))) return undefined;
    const chosen = this.#choose(node);
    return this.#waiting.find(({ storageClass }, index) => !chosen[index] && !canProvisionFor(storageClass, node));
  }
}

function missingClaim(pod: Pod, claim: string): ExplainedRefusal {
  const finding = claimNotFound(name, claim);
  if (namedClaims(pod).includes(claim)) return finding;
  return {
    ...finding,
    reasons: [`waiting for ephemeral volume controller to create the persistentvolumeclaim "${claim}"`],
  };
}

/** Binds the pod's waiting claims to volumes that `info` can reach, as the scheduler does just before it binds a pod. */
export function bindVolumes(cluster: Cluster, pod: Pod, info: NodeInfo): void {
  if (pod.spec.volumes.length > 0) new PodVolumes(cluster, pod).bind(cluster, info.node);
}

export const volumeBinding: Plugin = {
  name,
  retryOn: ['storage', 'nodeLabels'],

  filter({ cluster, pod }) {
    if (pod.spec.volumes.length === 0 || claimNamesOf(pod).length === 0) return null;
    const volumes = new PodVolumes(cluster, pod);
    return volumes.obstacle ?? volumes;
  },
};

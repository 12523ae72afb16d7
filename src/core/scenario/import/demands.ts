import type { KubeObject } from '../../kube/objects.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { expressionsOf, type Expression } from '../../kube/selector.ts';
import type { ClaimSpec } from '../../kube/storage.ts';
import { isCustom } from '../../kube/workloads.ts';

/** Some pods that need a place. */
export interface PodDemand {
  readonly spec: PodSpec;
  readonly namespace: string;
  /** Null for one on each node. */
  readonly count: number | null;
  readonly claims: readonly ClaimSpec[];
}

export function demandsOf(object: KubeObject): PodDemand[] {
  const demand = (spec: PodSpec, count: number | null, claims: readonly ClaimSpec[] = []): PodDemand => ({
    spec,
    namespace: object.namespace,
    count,
    claims: [...claims, ...spec.volumes.flatMap((volume) => (volume.type === 'ephemeral' ? volume.claim : []))],
  });
  if (object.kind === 'StatefulSet' || isCustom(object)) {
    const claims = object.claimTemplates.map(({ spec }) => spec);
    return [demand(object.template.spec, object.replicas, claims)];
  }
  switch (object.kind) {
    case 'Pod':
      return object.finished || object.owner?.kind === 'DaemonSet' ? [] : [demand(object.spec, object.node ? 0 : 1)];
    case 'Deployment':
      return [demand(object.template.spec, object.replicas)];
    case 'ReplicaSet':
      return object.owner ? [] : [demand(object.template.spec, object.replicas)];
    case 'DaemonSet':
      return [demand(object.template.spec, null)];
    case 'Job':
      return [demand(object.template.spec, object.parallelism)];
    case 'TidbCluster':
      return object.components.map(({ template, replicas, storage }) =>
        demand(template.spec, replicas, storage ? [storage] : []),
      );
    default:
      return [];
  }
}

/** One sufficient set of conditions on a node's labels. */
export const conditionsOf = ({ nodeSelector, requiredNodeAffinity }: PodSpec): Expression[] => [
  ...expressionsOf(nodeSelector),
  ...(requiredNodeAffinity?.[0]?.expressions ?? []),
];

/** A value that satisfies the expression; undefined when leaving the label out does. */
export function valueFor({ operator, values: [first = ''] }: Expression): string | undefined {
  if (operator === 'NotIn' || operator === 'DoesNotExist') return undefined;
  if (operator === 'Exists') return 'true';
  return operator === 'In' ? first : String(Math.max(0, (Number(first) || 0) + (operator === 'Gt' ? 1 : -1)));
}

/** The sets of conditions on a node, of which a pod needs one. */
export const alternativesOf = ({ nodeSelector, requiredNodeAffinity }: PodSpec): Expression[][] =>
  (requiredNodeAffinity ?? [{ expressions: [] }]).map((term) => [...expressionsOf(nodeSelector), ...term.expressions]);

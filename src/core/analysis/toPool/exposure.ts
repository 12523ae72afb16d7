import { SCALE_DOWN_DISABLED } from '../../autoscaler/marks.ts';
import { localVolumeOf } from '../../autoscaler/scaleDown/blockingPods.ts';
import { DO_NOT_DISRUPT } from '../../karpenter/pods.ts';
import { SAFE_TO_EVICT, type Labels } from '../../kube/labels.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import type { Node } from '../../kube/node.ts';
import type { KubeObject } from '../../kube/objects.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { allObjectsOf, type Scenario } from '../../kube/scenario.ts';
import { firstOfEach, groupBy } from '../../kube/groupBy.ts';
import { topologyRulesOf } from '../../scenario/kinds/pod.ts';

/** Why the Cluster Autoscaler would keep a node, where Karpenter will not. */
export type Protection = 'safeToEvict' | 'noController' | 'localStorage' | 'scaleDownDisabled';

export interface Unprotected {
  readonly object: Ref;
  readonly protection: Protection;
}

export interface LabelUser {
  readonly object: Ref;
  readonly keys: readonly string[];
}

interface Pods {
  readonly object: KubeObject;
  readonly annotations: Labels;
  readonly spec: PodSpec;
}

function podsOf(object: KubeObject): Pods[] {
  if (object.owner) return [];
  if (object.kind === 'Pod') return object.finished ? [] : [{ ...object, object }];
  if (object.kind === 'TidbCluster') return object.components.map(({ template }) => ({ ...template, object }));
  return 'template' in object && object.kind !== 'NodeGroup' ? [{ ...object.template, object }] : [];
}

function protectionOf({ object, annotations, spec }: Pods, keepsLocalStorage: boolean): Protection | null {
  const safeToEvict = annotations.get(SAFE_TO_EVICT);
  if (object.kind === 'DaemonSet' || safeToEvict === 'true' || annotations.has(DO_NOT_DISRUPT)) return null;
  if (safeToEvict === 'false' || safeToEvict === 'on-completion') return 'safeToEvict';
  if (object.kind === 'Pod') return 'noController';
  return keepsLocalStorage && localVolumeOf({ spec, annotations }) !== undefined ? 'localStorage' : null;
}

export function unprotected(scenario: Scenario, nodes: readonly Node[]): Unprotected[] {
  const keepsLocalStorage = scenario.settings.clusterAutoscaler['skip-nodes-with-local-storage'];
  const pods = allObjectsOf(scenario)
    .flatMap(podsOf)
    .flatMap((each) => {
      const protection = protectionOf(each, keepsLocalStorage);
      return protection ? { object: refOf(each.object), protection } : [];
    });
  const pinned = nodes
    .filter(({ annotations }) => annotations.get(SCALE_DOWN_DISABLED) === 'true' && !annotations.has(DO_NOT_DISRUPT))
    .map((node): Unprotected => ({ object: refOf(node), protection: 'scaleDownDisabled' }));
  return firstOfEach([...pods, ...pinned], ({ object }) => object);
}

function keysOf({ spec }: Pods): string[] {
  const terms = [...(spec.requiredNodeAffinity ?? []), ...spec.preferredNodeAffinity.map(({ term }) => term)];
  return [
    ...spec.nodeSelector.keys(),
    ...terms.flatMap(({ expressions }) => expressions.map(({ key }) => key)),
    ...topologyRulesOf(spec).map(({ rule }) => rule.topologyKey),
  ];
}

/** The node labels that each workload, volume and storage class depends on. */
export function labelUsers(scenario: Scenario): LabelUser[] {
  const uses = allObjectsOf(scenario).map((object) => {
    const terms =
      object.kind === 'PersistentVolume'
        ? object.nodeAffinity
        : object.kind === 'StorageClass'
          ? object.allowedTopologies
          : [];
    const storage = (terms ?? []).flatMap(({ expressions }) => expressions.map(({ key }) => key));
    return { object: refOf(object), keys: [...podsOf(object).flatMap(keysOf), ...storage] };
  });
  return [...groupBy(uses, ({ object, keys }) => (keys.length > 0 ? object : null))].map(([object, own]) => ({
    object,
    keys: [...new Set(own.flatMap(({ keys }) => keys))],
  }));
}

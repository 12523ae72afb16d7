import { refOf, type Ref } from '../../kube/meta.ts';
import type { ReplicaRange } from '../../kube/scenario.ts';
import { isHorizontalAutoscaler } from '../convert/converters.ts';
import { simulatedKindOf } from '../kinds/reader.ts';
import { stringAt, valueAt, type Path } from '../../kube/written.ts';
import { derived, type Draft, type Placed } from './draft.ts';

const ROLLS_OUT = new Set(['Deployment', 'StatefulSet', 'DaemonSet', 'TidbCluster']);

/** Of two objects with one name the later counts, except that a manifest is applied over a live object. */
export function collectObjects(draft: Draft): void {
  for (const entry of draft.entries)
    for (const object of entry.objects) {
      const ref = refOf(object);
      const placed = { object, entry };
      const twin = draft.objects.get(ref);
      if (!twin || twin.object.live === object.live) {
        if (twin)
          draft.note(entry, 'slip', `${ref} is written twice, and only the later one counts.`, 'metadata', 'name');
        draft.objects.set(ref, placed);
        continue;
      }
      const [live, manifest] = object.live ? [placed, twin] : [twin, placed];
      const rolls = ROLLS_OUT.has(object.kind);
      draft.objects.set(ref, rolls ? live : manifest);
      if (rolls) draft.rollouts.set(ref, manifest);
      draft.note(
        manifest.entry,
        'converted',
        `${ref} is applied over the live object of that name${rolls ? ', as a rollout at time 0' : ''}.`,
        'metadata',
        'name',
      );
    }
}

const leavesReplicasOut = ({ object, entry }: Placed) =>
  'replicas' in object && valueAt(entry.item.value, ['spec', 'replicas']) === undefined;

const withReplicas = ({ object, entry }: Placed, replicas: number): Placed => ({
  object: derived(object, String(replicas), () => ({ ...object, replicas })),
  entry,
});

function countAt(value: unknown, ...path: Path): number {
  const found = valueAt(value, path);
  return Number.isInteger(found) ? Math.max(0, found as number) : 0;
}

/** Fills in the replicas that manifests leave to a HorizontalPodAutoscaler or to the live object. */
export function settleReplicas(draft: Draft): Map<Ref, ReplicaRange> {
  const ranges = new Map<Ref, ReplicaRange>();
  for (const entry of draft.entries.filter(({ item }) => isHorizontalAutoscaler(item.value))) {
    const { value } = entry.item;
    const ref = refOf({
      kind: simulatedKindOf(stringAt(value, ['spec', 'scaleTargetRef', 'kind'])),
      namespace: stringAt(value, ['metadata', 'namespace']) || 'default',
      name: stringAt(value, ['spec', 'scaleTargetRef', 'name']),
    });
    const target = draft.objects.get(ref);
    const min = countAt(value, 'spec', 'minReplicas') || 1;
    if (!target) {
      draft.note(entry, 'slip', `Its target ${ref} is not in the scenario.`, 'spec', 'scaleTargetRef');
      continue;
    }
    ranges.set(ref, { min, max: Math.max(min, countAt(value, 'spec', 'maxReplicas')) });
    draft.note(
      entry,
      'notSimulated',
      'Metrics are not simulated, so a HorizontalPodAutoscaler never changes replicas. Use scale events.',
      'spec',
      'metrics',
    );
    if (!leavesReplicasOut(target)) continue;
    const current = countAt(value, 'status', 'currentReplicas');
    draft.objects.set(ref, withReplicas(target, current || min));
    draft.note(
      target.entry,
      'assumed',
      `${ref} has no replicas, so it takes its HorizontalPodAutoscaler’s ${current ? 'current count' : 'minimum'}, ${current || min}.`,
      'spec',
    );
  }
  for (const [ref, manifest] of draft.rollouts) {
    const live = draft.objects.get(ref)?.object;
    if (live && 'replicas' in live && leavesReplicasOut(manifest))
      draft.rollouts.set(ref, withReplicas(manifest, live.replicas));
  }
  return ranges;
}

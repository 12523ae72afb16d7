import { NODE_CLASS_KINDS } from '../../kube/cloud.ts';
import { refOf } from '../../kube/meta.ts';
import { onDemand } from '../../kube/onDemand.ts';
import { stringAt } from '../../kube/written.ts';
import { leavesReplicasOut } from '../convert/converters.ts';
import type { Entry } from '../entries.ts';
import { derived, type ScenarioDraft, type Placed } from './draft.ts';

const workloadRefs = onDemand(() => import('./workloadRef.ts'));

const ROLLS_OUT = new Set(['NodePool', ...NODE_CLASS_KINDS, 'Deployment', 'StatefulSet', 'DaemonSet', 'TidbCluster']);

const isConverted = ({ object, entry }: Placed) => object.kind !== entry.item.kind && entry.item.kind !== 'Rollout';

const lenderOf = ({ item }: Entry) => item.kind === 'Rollout' && stringAt(item.value, ['spec', 'workloadRef', 'name']);

/** Of two objects with one name the later counts, except that a manifest is applied over a live object. */
export function collectObjects(draft: ScenarioDraft): void {
  const borrowers = draft.entries.filter(lenderOf);
  // A Rollout takes the place of the Deployment of its own name that lends it a template.
  const taken = new Set(
    borrowers.flatMap((entry) => entry.objects.filter(({ name }) => name === lenderOf(entry)).map(refOf)),
  );
  for (const entry of draft.entries)
    for (const object of entry.objects) {
      const ref = refOf(object);
      if (taken.has(ref) && entry.item.kind !== 'Rollout') continue;
      const placed = { object, entry };
      const twin = draft.objects.get(ref);
      // What an operator really made says more than a conversion of its resource.
      if (twin?.object.live && object.live && isConverted(twin) !== isConverted(placed)) {
        if (isConverted(twin)) draft.objects.set(ref, placed);
        continue;
      }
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
  for (const entry of borrowers) workloadRefs().settleWorkloadRef(draft, entry);
}

export const omitsReplicas = ({ object, entry }: Placed): boolean => leavesReplicasOut(object, entry.item.value);

export const withReplicas = ({ object, entry }: Placed, replicas: number): Placed => ({
  object: derived(object, String(replicas), () => ({ ...object, replicas })),
  entry,
});

/** A manifest that leaves `replicas` out keeps those of the live object. */
export function keepLiveReplicas(draft: ScenarioDraft): void {
  for (const [ref, manifest] of draft.rollouts) {
    const live = draft.objects.get(ref)?.object;
    if (live && 'replicas' in live && omitsReplicas(manifest))
      draft.rollouts.set(ref, withReplicas(manifest, live.replicas));
  }
}

import { groupBy } from '../../kube/groupBy.ts';
import { ownerRefOf } from '../../kube/meta.ts';
import type { WrittenPod } from '../../kube/pod.ts';
import { WORKLOAD_KINDS } from '../../kube/workloads.ts';
import { listAt, stringAt, valueAt, type Written } from '../../kube/written.ts';
import type { Entry } from '../entries.ts';
import { isOfKind, kindNamed } from '../kinds/kinds.ts';
import type { ScenarioDraft, Placed } from './draft.ts';

/** Its controller, if that is another project's kind with a built-in's name, such as OpenKruise's StatefulSet. */
export function namesakeOwnerOf({ item }: Entry): { kind: string; group: string } | undefined {
  const owner = listAt(item.value, ['metadata', 'ownerReferences']).find((each) => valueAt(each, ['controller']));
  const [kind, apiVersion] = [stringAt(owner, ['kind']), stringAt(owner, ['apiVersion'])];
  const builtIn = apiVersion.includes('.') && kindNamed(kind);
  return builtIn && !isOfKind(owner as Written, builtIn) ? { kind, group: apiVersion.replace(/\/.*/, '') } : undefined;
}

function noteNamesake(draft: ScenarioDraft, { entry }: Placed): void {
  const owner = namesakeOwnerOf(entry);
  if (!owner) return;
  const { kind, group } = owner;
  const consequence = WORKLOAD_KINDS.some((each) => each === kind)
    ? `It is taken to act as a built-in ${kind} does, and its own settings are not read.`
    : 'What it owns is not made again.';
  const message = `The controller of a ${kind} of ${group} is not simulated. ${consequence}`;
  draft.note(entry, 'assumed', message, 'metadata', 'ownerReferences');
}

/** The real claim has a disk, often in one zone, of which a new one knows nothing. */
function noteMissingClaims(
  draft: ScenarioDraft,
  ref: string,
  pods: readonly [Placed<WrittenPod>, ...Placed<WrittenPod>[]],
): void {
  const owner = draft.objects.get(ref)?.object;
  if (!owner || !('claimTemplates' in owner)) return;
  const missing = pods.flatMap(({ object: { spec, namespace }, entry }) =>
    spec.volumes.flatMap((volume) => {
      const template = owner.claimTemplates.find(({ name }) => name === volume.name);
      if (!template || volume.type !== 'claim' || draft.get('PersistentVolumeClaim', volume.claimName, namespace))
        return [];
      return { entry, name: `${namespace}/${volume.claimName}`, className: template.spec.storageClassName };
    }),
  );
  const [first] = missing;
  if (!first) return;
  const others = missing.length > 1 ? `, like ${missing.length - 1} more of this ${owner.kind}` : '';
  const ofClass =
    first.className === ''
      ? 'no StorageClass'
      : first.className
        ? `the StorageClass ${first.className}`
        : 'the default StorageClass';
  const message = `The PersistentVolumeClaim ${first.name} is not in the input${others}. Its pod is made again with a new claim of ${ofClass}, in any zone, and stays Pending if that cannot be bound. Import the claims and their volumes.`;
  draft.note(first.entry, 'assumed', message, 'spec', 'volumes');
}

/** Names what is assumed of the owners in a dump, once each has been read or inferred. */
export function noteOwners(draft: ScenarioDraft): void {
  // An inferred object stands on the entry of a pod, whose owner is not its own.
  const written = [...draft.objects.values()].filter(
    ({ object, entry }) => object.live && object.kind === entry.item.kind,
  );
  for (const placed of written) if (placed.object.owner) noteNamesake(draft, placed);
  const running = draft.all('Pod').filter(({ object }) => object.live && !object.finished);
  for (const [ref, pods] of groupBy(running, ({ object }) => ownerRefOf(object))) noteMissingClaims(draft, ref, pods);
}

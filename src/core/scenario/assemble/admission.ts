import { groupBy } from '../../kube/groupBy.ts';
import { NO_LABELS } from '../../kube/labels.ts';
import { refOf } from '../../kube/meta.ts';
import type { KubeObject } from '../../kube/objects.ts';
import type { PodTemplate } from '../../kube/pod.ts';
import { quotaRules, type ResourceQuota } from '../../kube/policies.ts';
import { amountOf, formatThousandths, sumResources } from '../../kube/resources.ts';
import { sidecarFor } from '../../kube/sidecars.ts';
import { derived, type ScenarioDraft } from './draft.ts';
import { liveMeta } from './owners.ts';

/** A Pod is its own. */
const templateOf = (object: KubeObject): Omit<PodTemplate, 'fingerprint'> | null =>
  object.kind === 'Pod' ? object : 'template' in object && 'spec' in object.template ? object.template : null;

/** A class that live pods name exists, and they show its overhead. Pods come first for that reason. */
function inferRuntimeClasses(draft: ScenarioDraft): void {
  const users = [...draft.objects.values()].filter(
    ({ object }) => object.live && templateOf(object)?.spec.runtimeClassName,
  );
  users.sort((a, b) => Number(b.object.kind === 'Pod') - Number(a.object.kind === 'Pod'));
  for (const { object, entry } of users) {
    const { runtimeClassName: name, overhead } = (templateOf(object) as PodTemplate).spec;
    if (draft.get('RuntimeClass', name)) continue;
    const make = () =>
      ({ kind: 'RuntimeClass', ...liveMeta(name, '', 0), overhead, nodeSelector: NO_LABELS, tolerations: [] }) as const;
    draft.put(derived(entry.item, name, make), entry);
    const message = `The RuntimeClass ${name} is not in the input. It is taken to add no node selector or toleration, and only the overhead that its pods show.`;
    draft.note(entry, 'assumed', message, 'spec');
  }
}

function noteSidecars(draft: ScenarioDraft): void {
  for (const { object, entry } of [...draft.objects.values(), ...draft.rollouts.values()]) {
    const template = !(object.kind === 'Pod' && object.live) && templateOf(object);
    const { namespace } = object;
    const sidecar = template && sidecarFor({ ...template, namespace }, draft.get('Namespace', namespace)?.object);
    if (!sidecar) continue;
    const [requests, limits] = [sidecar.container.requests, sidecar.container.limits].map((sizes) =>
      Array.from(sizes, ([name, size]) => `${name} ${formatThousandths(name, size)}`).join(' and '),
    );
    const message = `${sidecar.mesh} is taken to be installed with its defaults, and to give each new pod a sidecar that requests ${requests || 'nothing'}${limits && `, with limits of ${limits}`}.`;
    draft.note(entry, 'assumed', message, 'spec');
  }
}

function usedElsewhere(quota: ResourceQuota, live: readonly KubeObject[]): Map<string, number> {
  const { podCharge, claimCharge } = quotaRules();
  // The run makes the pods of live workloads that came without any, and would then count them twice.
  if (live.some((object) => 'template' in object) && !live.some(({ kind }) => kind === 'Pod')) return new Map();
  const seen = sumResources(
    live.flatMap((object) => {
      if (object.kind === 'Pod') return object.finished ? [] : [podCharge(quota, object.spec)];
      if (object.kind !== 'PersistentVolumeClaim') return [];
      return [claimCharge(quota, object.storageClassName ?? undefined, object.bytes)];
    }),
  );
  const rest = [...quota.usedElsewhere].map(([name, size]) => [name, size - amountOf(seen, name)] as const);
  return new Map(rest.filter(([name, size]) => quota.hard.has(name) && size > 0));
}

/** A quota is read with all of its `status.used`. This takes off what the run counts for itself. */
function settleQuotas(draft: ScenarioDraft): void {
  const reported = draft.all('ResourceQuota').filter(({ object }) => object.usedElsewhere.size > 0);
  if (reported.length === 0) return;
  const objects = Array.from(draft.objects.values(), ({ object }) => object);
  const byNamespace = groupBy(objects, ({ namespace }) => namespace);
  for (const { object, entry } of reported) {
    // A status that was copied without its uid speaks of objects that were copied likewise.
    const counted = (byNamespace.get(object.namespace) ?? []).filter(({ live }) => live || !object.live);
    const rest = usedElsewhere(object, counted);
    draft.put(
      derived(object, [...rest].join(), () => ({ ...object, usedElsewhere: rest })),
      entry,
    );
    const message = `${refOf(object)} reports more use of ${[...rest.keys()].join(', ')} than the input’s live objects explain. The rest is taken to stay in use.`;
    if (rest.size > 0) draft.note(entry, 'assumed', message, 'status', 'used');
  }
}

export function settleAdmission(draft: ScenarioDraft): void {
  inferRuntimeClasses(draft);
  noteSidecars(draft);
  settleQuotas(draft);
}

import { hashLabelIn, isTemplateHash, NO_LABELS, ROLLOUT_HASH, withLabels, type Labels } from '../../kube/labels.ts';
import { isReplaced } from '../../kube/members.ts';
import { ownerRefOf, refOf, type Meta } from '../../kube/meta.ts';
import { compareNames } from '../../kube/order.ts';
import { claimNamesOf, type PodTemplate, type WrittenPod } from '../../kube/pod.ts';
import { expressionsOf, selectorOf } from '../../kube/selector.ts';
import type { ClaimSpec } from '../../kube/storage.ts';
import { SECOND } from '../../kube/time.ts';
import {
  customKind,
  isCustom,
  type CustomWorkload,
  type Deployment,
  type ReplicaSet,
  type StatefulSet,
  type Workload,
} from '../../kube/workloads.ts';
import { KIND_NAMES } from '../kinds/kinds.ts';
import { isSystemPriorityClass } from '../kinds/policy.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { derived, type ScenarioDraft } from './draft.ts';
import { namesakeOwnerOf, noteOwners } from './ownerNotes.ts';
import { templateBehind } from './podTemplates.ts';

type Pods = [WrittenPod, ...WrittenPod[]];

const selecting = (template: PodTemplate) => ({
  template,
  selector: selectorOf(expressionsOf(template.labels)),
  minReady: 0,
});
const withoutHash = (labels: Labels) => new Map([...labels].filter(([key]) => !isTemplateHash(key)));
const oldest = (objects: readonly Meta[]) => objects.reduce((time, { createdAt }) => Math.min(time, createdAt), 0);

export const liveMeta = (name: string, namespace: string, createdAt: number): Meta => ({
  name,
  namespace,
  labels: NO_LABELS,
  annotations: NO_LABELS,
  owner: null,
  createdAt,
  live: true,
});

const UNKNOWN_CLAIM: ClaimSpec = {
  storageClassName: null,
  accessModes: ['ReadWriteOnce'],
  volumeMode: 'Filesystem',
  bytes: 2 ** 30,
  selector: null,
};

/** The first claim in the input that one of the pods mounts as this volume. */
function claimBehind(draft: ScenarioDraft, pods: Pods, name: string): ClaimSpec | undefined {
  for (const { spec, namespace } of pods) {
    const volume = spec.volumes.find((each) => each.name === name);
    const claim = volume?.type === 'claim' && draft.get('PersistentVolumeClaim', volume.claimName, namespace);
    if (claim) return claim.object;
  }
  return undefined;
}

/** The pods' template, with the claims that are the first pod's own turned into claim templates. */
function withOwnClaims(draft: ScenarioDraft, pods: Pods, isOwn: (claim: string, volume: string) => boolean) {
  const [{ spec }] = pods;
  const template = templateBehind(pods);
  const own = spec.volumes.flatMap((volume) =>
    volume.type === 'claim' && isOwn(volume.claimName, volume.name) ? [volume] : [],
  );
  const volumes = spec.volumes.filter((volume) => !own.some(({ name }) => name === volume.name));
  return {
    template: { ...template, spec: { ...template.spec, volumes } },
    claimTemplates: own.map(({ name }) => {
      const { storageClassName, accessModes, volumeMode, bytes, selector } =
        claimBehind(draft, pods, name) ?? UNKNOWN_CLAIM;
      return { name, labels: NO_LABELS, spec: { storageClassName, accessModes, volumeMode, bytes, selector } };
    }),
  };
}

/** Undefined when none of the pods would be made again. A terminating pod with no claim has been replaced already. */
function customWorkloadOf(draft: ScenarioDraft, kind: string, meta: Meta, pods: Pods): CustomWorkload | undefined {
  const kept = pods
    .filter((pod) => isReplaced(pod) && (pod.deletedAt === null || claimNamesOf(pod).length > 0))
    .sort((a, b) => compareNames(a.name, b.name));
  const [first] = kept;
  if (!first) return undefined;
  return {
    kind: customKind(kind),
    ...meta,
    ...withOwnClaims(draft, kept as Pods, (claim) => claim.includes(first.name)),
    members: kept.map((pod) => ({ ...templateBehind([pod]), name: pod.name, labels: pod.labels })),
    replicas: kept.length,
    revision: 1,
    unseenReplicas: kind === 'StrimziPodSet' ? null : 0,
  };
}

function statefulSetOf(draft: ScenarioDraft, meta: Meta, pods: Pods): StatefulSet {
  const { template, claimTemplates } = withOwnClaims(
    draft,
    pods,
    (claim, volume) => claim === `${volume}-${pods[0].name}`,
  );
  const ordinals = pods.map(({ name }) => Number(/-(\d{1,6})$/.exec(name)?.[1] ?? 0));
  return {
    kind: 'StatefulSet',
    ...meta,
    ...selecting(template),
    replicas: ordinals.reduce((most, ordinal) => Math.max(most, ordinal)) + 1,
    firstOrdinal: 0,
    podManagementPolicy: 'OrderedReady',
    strategy: 'RollingUpdate',
    partition: 0,
    claimTemplates,
    deletesClaims: { whenScaled: false, whenDeleted: false },
  };
}

export function ownerOf(draft: ScenarioDraft, pods: Pods): Workload | undefined {
  const [{ owner, namespace, labels }] = pods;
  const meta = liveMeta(owner?.name ?? '', namespace, oldest(pods));
  const replicas = pods.filter(({ deletedAt }) => deletedAt === null).length;
  const template = templateBehind(pods);
  switch (owner?.kind) {
    case 'ReplicaSet': {
      const suffix = `-${labels.get(hashLabelIn(labels))}`;
      const parent = meta.name.endsWith(suffix)
        ? { kind: 'Deployment', name: meta.name.slice(0, -suffix.length) }
        : null;
      return {
        kind: 'ReplicaSet',
        ...meta,
        labels: template.labels,
        owner: parent,
        ...selecting(template),
        replicas,
        revision: 1,
      };
    }
    case 'StatefulSet':
      return statefulSetOf(draft, meta, pods);
    case 'DaemonSet': {
      const pace = { maxSurge: { value: 0, percent: false }, maxUnavailable: { value: 1, percent: false } };
      return { kind: 'DaemonSet', ...meta, ...selecting(template), strategy: 'RollingUpdate', ...pace };
    }
    case 'Job': {
      const progress = {
        suspended: false,
        succeeded: 0,
        finished: pods[0].finished,
        cleansUp: false,
        leavesPods: false,
      };
      return {
        kind: 'Job',
        ...meta,
        template,
        parallelism: replicas,
        completions: null,
        backoffLimit: 6,
        activeDeadline: null,
        ...progress,
      };
    }
    default:
      return owner && !KIND_NAMES.includes(owner.kind) ? customWorkloadOf(draft, owner.kind, meta, pods) : undefined;
  }
}

const isOfRollout = ({ template }: ReplicaSet) => template.labels.has(ROLLOUT_HASH);

function deploymentOf(sets: readonly ReplicaSet[], newest: ReplicaSet): Deployment {
  const quarter = { value: 25, percent: true };
  return {
    kind: 'Deployment',
    ...liveMeta(newest.owner?.name ?? '', newest.namespace, oldest(sets)),
    ...selecting({ ...newest.template, labels: withoutHash(newest.template.labels) }),
    selector: selectorOf(newest.selector.expressions.filter(({ key }) => !isTemplateHash(key))),
    replicas: sets.reduce((sum, { replicas }) => sum + replicas, 0),
    strategy: 'RollingUpdate',
    maxSurge: quarter,
    maxUnavailable: quarter,
    paused: false,
    progressDeadline: 600 * SECOND,
    ...(isOfRollout(newest) && { hashLabel: ROLLOUT_HASH }),
  };
}

const inferredMessage = (kind: string) =>
  `A ${kind} that is not in the input is inferred from what it owns, with default settings. Import it for its real ones.`;

const customMessage = (kind: string) =>
  `A ${kind}’s controller is not simulated. It is taken to keep the pods that it has, and to make a lost one again once it has gone.`;

/** Numbers the inferred sets of one Deployment by age, and gives the newest the template of a live Deployment. */
function reviseInferredSets(draft: ScenarioDraft, inferred: readonly ReplicaSet[]): void {
  for (const [ref, sets] of groupBy(inferred, ownerRefOf)) {
    const parent = draft.objects.get(ref)?.object;
    sets.sort((a, b) => a.createdAt - b.createdAt);
    sets.forEach((set, index) => {
      const current =
        index === sets.length - 1 && parent?.kind === 'Deployment' && parent.live ? parent.template : null;
      const hash = [hashLabelIn(set.labels), set.labels.get(hashLabelIn(set.labels)) ?? ''] as const;
      const revised = derived(set, `${index} ${current?.fingerprint}`, () => ({
        ...set,
        ...(current && selecting({ ...current, labels: withLabels(current.labels, [hash]) })),
        revision: index + 1,
      }));
      const placed = draft.objects.get(refOf(set));
      if (placed) draft.put(revised, placed.entry);
    });
  }
}

/** Gives the pods of a partial dump their owners, so that they can be scaled and replaced. */
export function inferOwners(draft: ScenarioDraft): void {
  const running = draft.all('Pod').filter(({ object }) => object.live && !object.finished);
  const inferredSets: ReplicaSet[] = [];
  for (const [ref, members] of groupBy(running, ({ object }) => ownerRefOf(object))) {
    const [{ object: first, entry }] = members;
    const written = draft.objects.get(ref);
    // An operator's pods say more than the resource that they were made from, even a live one.
    const converted = isCustom(written?.object);
    if (written && !converted && (written.object.live || !/^(StatefulSet|DaemonSet)\//.test(ref))) continue;
    const pods = members.map(({ object }) => object) as Pods;
    const classes = first.spec.volumes.map(
      ({ name, type }) => type === 'claim' && claimBehind(draft, pods, name)?.storageClassName,
    );
    const inputs = [...pods.map(({ name, deletedAt }) => `${name} ${deletedAt}`), ...classes].join();
    const owner = derived(first, inputs, () => ownerOf(draft, pods));
    if (!owner) continue;
    if (written && !written.object.live) draft.rollouts.set(ref, written);
    draft.put(owner, entry);
    if (owner.kind === 'ReplicaSet' && owner.owner) inferredSets.push(owner);
    else if (!namesakeOwnerOf(entry))
      draft.note(
        entry,
        'assumed',
        (isCustom(owner) ? customMessage : inferredMessage)(owner.kind),
        'metadata',
        'ownerReferences',
      );
  }
  reviseInferredSets(draft, inferredSets);
  const owned = draft.all('ReplicaSet').filter(({ object }) => object.live && object.owner?.kind === 'Deployment');
  for (const [ref, members] of groupBy(owned, ({ object }) => ownerRefOf(object))) {
    const written = draft.objects.get(ref);
    const sets = members.map(({ object }) => object);
    // The usual dump lacks Rollouts, and has the idle Deployment of the same name that lends one its template.
    const isLender = written?.entry.item.kind === 'Deployment' && sets.some(isOfRollout);
    if (written?.object.live && !isLender) continue;
    const newest = (isLender ? sets.filter(isOfRollout) : sets).reduce((best, set) =>
      set.revision > best.revision ? set : best,
    );
    if (written && !written.object.live) draft.rollouts.set(ref, written);
    draft.put(
      derived(newest, sets.map(({ replicas }) => replicas).join(), () => deploymentOf(sets, newest)),
      members[0].entry,
    );
    if (!namesakeOwnerOf(members[0].entry))
      draft.note(members[0].entry, 'assumed', inferredMessage('Deployment'), 'metadata', 'ownerReferences');
  }
  noteOwners(draft);
}

/** A live pod shows the value of its class, without which its replacement would be refused. */
export function inferPriorityClasses(draft: ScenarioDraft): void {
  for (const { object, entry } of draft.all('Pod')) {
    const { priorityClassName: name, priority: value, preemptionPolicy } = object.spec;
    if (!object.live || !name || isSystemPriorityClass(name) || draft.get('PriorityClass', name)) continue;
    const make = () =>
      ({ kind: 'PriorityClass', ...liveMeta(name, '', 0), value, globalDefault: false, preemptionPolicy }) as const;
    draft.put(derived(object.spec, name, make), entry);
    draft.note(
      entry,
      'converted',
      `The PriorityClass ${name} is taken from this pod’s priority, ${value}.`,
      'spec',
      'priorityClassName',
    );
  }
}

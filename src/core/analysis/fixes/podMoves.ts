import type { Cluster } from '../../cluster/cluster.ts';
import { podsOfWorkload } from '../../cluster/ownership.ts';
import { POD_TEMPLATE_HASH, ZONE, zoneOf, type Labels } from '../../kube/labels.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import type { PodSpec, SpreadConstraint } from '../../kube/pod.ts';
import { selects } from '../../kube/selector.ts';
import { describeTaint, tolerates } from '../../kube/taints.ts';
import { listAt, mappingAt, valueAt, type Path, type Written } from '../../kube/written.ts';
import { spreadOf } from '../skew.ts';
import { patch, shortKey, when, type Move } from './move.ts';

/** A workload or bare pod, both as the cluster runs it and as the text has it. */
export interface Subject {
  readonly cluster: Cluster;
  readonly ref: Ref;
  readonly written: Written;
  readonly spec: PodSpec;
  readonly labels: Labels;
  readonly annotations: Labels;
  /** Where its pod template is in `written`. */
  readonly template: Path;
}

const REQUIRED = 'requiredDuringSchedulingIgnoredDuringExecution';
const PREFERRED = 'preferredDuringSchedulingIgnoredDuringExecution';

const nameOf = ({ ref }: Subject) => parseRef(ref).name;
const specPath = ({ template }: Subject, ...path: Path): Path => [...template, 'spec', ...path];

function ruleMoves(subject: Subject, rule: SpreadConstraint, index: number): Move[] {
  const { cluster, ref, written, labels } = subject;
  const set = (title: string, fields: Record<string, unknown>, family?: string): Move => ({
    title: `${title} on ${nameOf(subject)}’s spread by ${shortKey(rule.topologyKey)}`,
    family: family && `${ref} ${index} ${family}`,
    edit: patch(
      ref,
      ...Object.entries(fields).map(
        ([field, value]) => [specPath(subject, 'topologySpreadConstraints', index, field), value] as const,
      ),
    ),
  });
  const hard = rule.whenUnsatisfiable === 'DoNotSchedule';
  const domains = spreadOf(cluster, ref, rule.topologyKey)?.counts.length ?? 0;
  const pods = podsOfWorkload(cluster, ref).length;
  const wider = [...new Set([1, 2, 3, Math.ceil(pods / 2), pods].map((more) => rule.maxSkew + more))].sort(
    (a, b) => a - b,
  );
  return [
    ...when(!selects(rule.selector, labels), () =>
      set('Select its own pods', {
        labelSelector: valueAt(written, ['spec', 'selector']) ?? { matchLabels: Object.fromEntries(labels) },
      }),
    ),
    ...when(rule.nodeTaintsPolicy === 'Ignore', () =>
      set('Set nodeTaintsPolicy: Honor', { nodeTaintsPolicy: 'Honor' }),
    ),
    ...when(rule.nodeAffinityPolicy === 'Ignore', () =>
      set('Set nodeAffinityPolicy: Honor', { nodeAffinityPolicy: 'Honor' }),
    ),
    ...when(ref.startsWith('Deployment/') && !rule.matchLabelKeys.includes(POD_TEMPLATE_HASH), () =>
      set(`Add matchLabelKeys: [${POD_TEMPLATE_HASH}]`, {
        matchLabelKeys: [...rule.matchLabelKeys, POD_TEMPLATE_HASH],
      }),
    ),
    ...when(hard && domains > rule.minDomains, () => set(`Set minDomains: ${domains}`, { minDomains: domains })),
    ...when(rule.minDomains > 2, () =>
      set(`Lower minDomains to ${rule.minDomains - 1}`, { minDomains: rule.minDomains - 1 }, 'minDomains'),
    ),
    ...when(rule.minDomains > 1, () => set('Remove minDomains', { minDomains: undefined }, 'minDomains')),
    ...wider.map((maxSkew) => set(`Raise maxSkew to ${maxSkew}`, { maxSkew }, 'maxSkew')),
    hard
      ? set('Use ScheduleAnyway', { whenUnsatisfiable: 'ScheduleAnyway', minDomains: undefined })
      : set('Use DoNotSchedule', { whenUnsatisfiable: 'DoNotSchedule' }),
  ];
}

function softenedAffinity(subject: Subject, field: 'podAffinity' | 'podAntiAffinity'): Move[] {
  const path = specPath(subject, 'affinity', field);
  const [required, preferred] = [
    listAt(subject.written, [...path, REQUIRED]),
    listAt(subject.written, [...path, PREFERRED]),
  ];
  return when(required.length > 0, () => ({
    title: `Make ${nameOf(subject)}’s ${field === 'podAffinity' ? 'pod affinity' : 'anti-affinity'} a preference`,
    edit: patch(subject.ref, [
      path,
      { [PREFERRED]: [...preferred, ...required.map((podAffinityTerm) => ({ weight: 100, podAffinityTerm }))] },
    ]),
  }));
}

/** Zones that a pool or group names count too, since a rule can wait on a zone that has no node. */
function knownZones({ nodes, objects }: Cluster): string[] {
  const ofPools = objects
    .all('NodePool')
    .flatMap(({ requirements }) =>
      requirements.filter(({ key, operator }) => key === ZONE && operator === 'In').flatMap(({ values }) => values),
    );
  const ofGroups = objects.all('NodeGroup').flatMap(({ zones, template }) => [...zones, template.labels.get(ZONE)]);
  return [...new Set([...nodes.map(({ node }) => zoneOf(node.labels)), ...ofGroups, ...ofPools])]
    .filter((zone) => zone !== undefined)
    .sort();
}

function zoneMoves(subject: Subject): Move[] {
  const zones = subject.spec.spread.some(({ topologyKey }) => topologyKey === ZONE) ? knownZones(subject.cluster) : [];
  const path = specPath(subject, 'affinity', 'nodeAffinity', REQUIRED, 'nodeSelectorTerms');
  const terms = listAt(subject.written, path);
  return (zones.length > 1 ? zones : []).map((avoided) => {
    const only = { key: ZONE, operator: 'In', values: zones.filter((zone) => zone !== avoided) };
    const narrowed = (terms.length > 0 ? terms : [{}]).map((term) => ({
      ...mappingAt(term, []),
      matchExpressions: [...listAt(term, ['matchExpressions']), only],
    }));
    return {
      title: `Keep ${nameOf(subject)} to ${only.values.join(' and ')} with node affinity`,
      edit: patch(subject.ref, [path, narrowed]),
    };
  });
}

function tolerationMoves(subject: Subject): Move[] {
  const { cluster, spec, ref, written } = subject;
  const all = [
    ...cluster.nodes.flatMap(({ node }) => node.taints),
    ...cluster.objects.all('NodeGroup').flatMap(({ template }) => template.taints),
    ...cluster.objects.all('NodePool').flatMap(({ taints }) => taints),
  ];
  // Tolerating a taint that Kubernetes or an autoscaler sets would only put pods on dying nodes.
  const deliberate = all.filter(
    (taint) =>
      taint.effect !== 'PreferNoSchedule' &&
      !/^node\.kubernetes\.io\/|ClusterAutoscaler|^karpenter\.sh\//.test(taint.key) &&
      !tolerates(spec.tolerations, taint),
  );
  const path = specPath(subject, 'tolerations');
  return Array.from(
    new Map(deliberate.map((taint) => [describeTaint(taint), taint])),
    ([text, { key, value, effect }]) => ({
      title: `Let ${nameOf(subject)} tolerate ${text}`,
      edit: patch(ref, [
        path,
        [...listAt(written, path), value ? { key, value, effect } : { key, operator: 'Exists', effect }],
      ]),
    }),
  );
}

function requestMoves(subject: Subject): Move[] {
  const only = listAt(subject.written, specPath(subject, 'containers')).length === 1;
  return [0.75, 0.5].flatMap((share) =>
    ['cpu', 'memory'].flatMap((resource) => {
      const amount = (subject.spec.requests.get(resource) ?? 0) * share;
      const lower = resource === 'cpu' ? `${Math.ceil(amount)}m` : `${Math.ceil(amount / 2 ** 20)}Mi`;
      return when(only && amount > 0, () => ({
        title: `Lower ${nameOf(subject)}’s ${resource} request to ${lower}`,
        family: `${subject.ref} ${resource}`,
        edit: patch(subject.ref, [specPath(subject, 'containers', 0, 'resources', 'requests', resource), lower]),
      }));
    }),
  );
}

/** Changes to where a workload's pods may go. */
export function placementMoves(subject: Subject): Move[] {
  const { spec, ref } = subject;
  return [
    ...spec.spread.flatMap((rule, index) => ruleMoves(subject, rule, index)),
    ...softenedAffinity(subject, 'podAntiAffinity'),
    ...softenedAffinity(subject, 'podAffinity'),
    ...zoneMoves(subject),
    ...tolerationMoves(subject),
    ...Array.from(spec.nodeSelector.keys(), (key) => ({
      title: `Drop ${key} from ${nameOf(subject)}’s node selector`,
      edit: patch(ref, [specPath(subject, 'nodeSelector', key), undefined]),
    })),
    ...when(spec.requiredNodeAffinity, () => ({
      title: `Drop ${nameOf(subject)}’s required node affinity`,
      edit: patch(ref, [specPath(subject, 'affinity', 'nodeAffinity', REQUIRED), undefined]),
    })),
    ...requestMoves(subject),
  ];
}

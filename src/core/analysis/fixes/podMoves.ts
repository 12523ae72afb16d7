import { knownZones } from '../../cluster/spread.ts';
import { ZONE } from '../../kube/labels.ts';
import { PREFERRED, REQUIRED } from '../../kube/pod.ts';
import { amountFrom, parseThousandths } from '../../kube/quantity.ts';
import { describeTaint, tolerates } from '../../kube/taints.ts';
import { listAt, mappingAt, textAt } from '../../kube/written.ts';
import { patch, when, type Move } from './move.ts';
import { looseningMoves } from './spreadMoves.ts';
import { specPath, type Subject } from './subject.ts';

/** Tolerating one of these would only put pods on dying nodes, or on the control plane. */
const RESERVED_TAINTS =
  /(^|\.)(node|node-role|cloudprovider)\.kubernetes\.io\/|ClusterAutoscaler|^karpenter\.sh\/|^CriticalAddonsOnly$/;

function softenedAffinity(subject: Subject, field: 'podAffinity' | 'podAntiAffinity'): Move[] {
  const path = specPath(subject, 'affinity', field);
  const [required, preferred] = [
    listAt(subject.written, [...path, REQUIRED]),
    listAt(subject.written, [...path, PREFERRED]),
  ];
  return when(required.length > 0, () => ({
    title: `Make ${subject.name}’s ${field === 'podAffinity' ? 'pod affinity' : 'anti-affinity'} a preference`,
    caution:
      field === 'podAffinity'
        ? 'Pods that belong together may run apart.'
        : 'Pods that were kept apart may run together.',
    edit: patch(subject.ref, [
      path,
      { [PREFERRED]: [...preferred, ...required.map((podAffinityTerm) => ({ weight: 100, podAffinityTerm }))] },
    ]),
  }));
}

function zoneMoves(subject: Subject): Move[] {
  const zones = subject.spec.spread.some(
    ({ topologyKey, whenUnsatisfiable }) => topologyKey === ZONE && whenUnsatisfiable === 'DoNotSchedule',
  )
    ? knownZones(subject.cluster)
    : [];
  const path = specPath(subject, 'affinity', 'nodeAffinity', REQUIRED, 'nodeSelectorTerms');
  const terms = listAt(subject.written, path);
  // A spread over one zone would be none.
  return (zones.length > 2 ? zones : []).map((avoided) => {
    const only = { key: ZONE, operator: 'In', values: zones.filter((zone) => zone !== avoided) };
    const narrowed = (terms.length > 0 ? terms : [{}]).map((term) => ({
      ...mappingAt(term, []),
      matchExpressions: [...listAt(term, ['matchExpressions']), only],
    }));
    return {
      title: `Keep ${subject.name} to ${only.values.join(' and ')} with node affinity`,
      caution: `It will never run in ${avoided}.`,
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
  const deliberate = all.filter(
    (taint) =>
      taint.effect !== 'PreferNoSchedule' && !RESERVED_TAINTS.test(taint.key) && !tolerates(spec.tolerations, taint),
  );
  const path = specPath(subject, 'tolerations');
  return Array.from(
    new Map(deliberate.map((taint) => [describeTaint(taint), taint])),
    ([text, { key, value, effect }]) => ({
      title: `Let ${subject.name} tolerate ${text}`,
      caution: 'Only if it belongs on the nodes that this taint reserves.',
      edit: patch(ref, [
        path,
        [...listAt(written, path), value ? { key, value, effect } : { key, operator: 'Exists', effect }],
      ]),
    }),
  );
}

/** Of the container that asks for the most. */
function requestMoves(subject: Subject): Move[] {
  const path = specPath(subject, 'containers');
  return ['cpu', 'memory'].flatMap((resource) => {
    const amounts = listAt(subject.written, path).map((container) => {
      // A limit with no request is the request too.
      const [request, limit] = ['requests', 'limits'].map((field) => textAt(container, ['resources', field, resource]));
      return amountFrom(resource, parseThousandths(request || limit || '') ?? 0);
    });
    const most = Math.max(0, ...amounts);
    return (most > 0 ? [0.75, 0.5] : []).map((share) => {
      const lower = resource === 'cpu' ? `${Math.ceil(most * share)}m` : `${Math.ceil((most * share) / 2 ** 20)}Mi`;
      return {
        title: `Lower ${subject.name}’s ${resource === 'cpu' ? 'CPU' : resource} request to ${lower}`,
        caution: 'Only if its pods really use less than they ask for.',
        family: `${subject.ref} ${resource}`,
        lastResort: true,
        edit: patch(subject.ref, [[...path, amounts.indexOf(most), 'resources', 'requests', resource], lower]),
      };
    });
  });
}

/** Changes to where a workload's pods may go. */
export function placementMoves(subject: Subject): Move[] {
  const { spec, ref, name } = subject;
  const unpinned = { lastResort: true, caution: 'Only if its pods can really run on the other nodes.' };
  return [
    ...looseningMoves(subject),
    ...softenedAffinity(subject, 'podAntiAffinity'),
    ...softenedAffinity(subject, 'podAffinity'),
    ...zoneMoves(subject),
    ...tolerationMoves(subject),
    ...Array.from(spec.nodeSelector.keys(), (key) => ({
      ...unpinned,
      title: `Drop ${key} from ${name}’s node selector`,
      edit: patch(ref, [specPath(subject, 'nodeSelector', key), undefined]),
    })),
    ...when(spec.requiredNodeAffinity, () => ({
      ...unpinned,
      title: `Drop ${name}’s required node affinity`,
      edit: patch(ref, [specPath(subject, 'affinity', 'nodeAffinity', REQUIRED), undefined]),
    })),
    ...requestMoves(subject),
  ];
}

/** Those that drop a rule which ties its pods to some nodes. */
export const unpinningMoves = (subject: Subject): Move[] =>
  placementMoves(subject).filter(({ lastResort, family }) => lastResort && !family);

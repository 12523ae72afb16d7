import { withLabels } from '../../../kube/labels.ts';
import type { KubeObject } from '../../../kube/objects.ts';
import type { PodVolume } from '../../../kube/pod.ts';
import { customKind, type CustomWorkload, type StatefulSet } from '../../../kube/workloads.ts';
import { listAt, mappingAt, stringAt, valueAt, type Path, type Written } from '../../../kube/written.ts';
import { podDisruptionBudget } from '../../kinds/policy.ts';
import { readAs } from '../../kinds/kinds.ts';
import type { Kind, Reading } from '../../kinds/reader.ts';
import { deployment, statefulSet } from '../../kinds/workloads.ts';

/** The custom resource that an operator makes its objects from. */
export interface OperatorSource {
  readonly written: Written;
  readonly reading: Reading;
  /** Where it holds the fields that go into a pod's spec, so that a warning points at their lines. */
  readonly podPath: Path;
}

export interface Pods {
  readonly name: string;
  readonly replicas: unknown;
  /** Those that the operator selects its pods by. */
  readonly identity: Written;
  /** The labels and annotations that the user adds. */
  readonly metadata: Written;
  readonly spec: Written;
}

export const nameOf = (written: unknown): string => stringAt(written, ['metadata', 'name']);

export const picked = (written: unknown, fields: string): Written =>
  Object.fromEntries(fields.split(' ').map((field) => [field, valueAt(written, [field])]));

export const appended = (written: Written, path: Path, ...items: readonly unknown[]): unknown[] => [
  ...listAt(written, path),
  ...items,
];

export const claimTemplate = (name: string, storage: unknown, storageClassName: unknown): Written => ({
  metadata: { name },
  spec: { accessModes: ['ReadWriteOnce'], storageClassName, resources: { requests: { storage } } },
});

/** Files could hold these resources before they were converted, so a fault is a warning. */
function read<Result>(kind: Kind<Result>, source: OperatorSource, product: Written, name: string): Result[] {
  const { written, reading, podPath } = source;
  const { namespace, uid, creationTimestamp } = mappingAt(written, ['metadata']);
  const metadata = { name, namespace, uid, creationTimestamp };
  const warn: Reading['warn'] = (category, message, ...path) =>
    reading.warn(category, message, ...(path[1] === 'template' ? [...podPath, ...path.slice(3)] : ['spec']));
  const whole = { apiVersion: kind.versions[0], metadata, ...product };
  const result = readAs({ ...kind, forgiving: true }, whole, { ...reading, warn });
  return result ? [result] : [];
}

const podOwnerSpec = ({ replicas, identity, metadata, spec }: Pods): Written => ({
  replicas,
  selector: { matchLabels: identity },
  template: {
    metadata: { labels: { ...mappingAt(metadata, ['labels']), ...identity }, annotations: metadata.annotations },
    spec,
  },
});

export const statefulSetOf = (source: OperatorSource, pods: Pods, more: Written): StatefulSet[] =>
  read(statefulSet, source, { kind: 'StatefulSet', spec: { ...podOwnerSpec(pods), ...more } }, pods.name);

export const deploymentOf = (source: OperatorSource, pods: Pods, more: Written): KubeObject[] =>
  read(deployment, source, { kind: 'Deployment', spec: { ...podOwnerSpec(pods), ...more } }, pods.name);

export function budgetOf(source: OperatorSource, name: string, matchLabels: Written, least: number): KubeObject[] {
  const spec = { selector: { matchLabels }, minAvailable: Math.max(0, least) };
  const owner = { kind: stringAt(source.written, ['kind']), name: nameOf(source.written) };
  return read(podDisruptionBudget, source, { kind: 'PodDisruptionBudget', spec }, name).map((budget) => ({
    ...budget,
    owner,
  }));
}

interface Membership {
  readonly kind: string;
  readonly hasScale: boolean;
  /** The number that ends the name of the pod in this place. */
  readonly numberAt: (place: number) => number;
  readonly ownLabels: (pod: string, place: number) => Record<string, string>;
  readonly claimName: (template: string, pod: string) => string;
}

/** For an operator that makes the pods of such a set itself. */
export function asCustomWorkload(set: StatefulSet, membership: Membership): CustomWorkload {
  const { name, namespace, labels, annotations, owner, createdAt, live, template, claimTemplates, replicas } = set;
  // One member stands for the rest when there are none yet, or more than a run may have.
  const members = Array.from({ length: replicas > 1000 ? 1 : replicas || 1 }, (_, place) => {
    const pod = `${name}-${membership.numberAt(place)}`;
    const claims = claimTemplates.map((claim): PodVolume => ({
      type: 'claim',
      name: claim.name,
      claimName: membership.claimName(claim.name, pod),
    }));
    return {
      name: pod,
      labels: withLabels(template.labels, Object.entries(membership.ownLabels(pod, place))),
      annotations: template.annotations,
      spec: { ...template.spec, volumes: [...claims, ...template.spec.volumes] },
    };
  });
  return {
    kind: customKind(membership.kind),
    name,
    namespace,
    labels,
    annotations,
    owner,
    createdAt,
    live,
    template,
    members,
    claimTemplates,
    replicas,
    revision: 1,
    unseenReplicas: membership.hasScale ? 0 : null,
  };
}

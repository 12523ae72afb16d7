import type { Cluster } from '../../cluster/cluster.ts';
import { podByRef, podsOfWorkload } from '../../cluster/ownership.ts';
import { podRef } from '../../cluster/pod.ts';
import type { Labels } from '../../kube/labels.ts';
import { parseRef, refOf, type Ref } from '../../kube/meta.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { formatDuration } from '../../kube/time.ts';
import type { Deployment } from '../../kube/workloads.ts';
import {
  isMapping,
  listAt,
  mappingAt,
  mapValues,
  textAt,
  valueAt,
  withValue,
  type Path,
  type Written,
} from '../../kube/written.ts';
import { definitionOf } from '../../scenario/edits/definitions.ts';
import type { Edit } from '../../scenario/edits/edit.ts';
import { findObject } from '../../scenario/edits/objects.ts';
import { batch, flattened } from './move.ts';

/** A workload or bare pod, both as the cluster runs it and as the text has it. */
export interface Subject {
  readonly cluster: Cluster;
  readonly ref: Ref;
  readonly name: string;
  readonly written: Written;
  /** `dump`: the text has it as it was found in a running cluster. `pods`: the text has only its pods. */
  readonly origin: 'manifest' | 'dump' | 'pods';
  readonly spec: PodSpec;
  readonly labels: Labels;
  readonly annotations: Labels;
  /** Where its pod template is in `written`. */
  readonly template: Path;
}

export const specPath = ({ template }: Subject, ...path: Path): Path => [...template, 'spec', ...path];

/** What picks its own pods, as a rule would write it. */
export const ownSelector = ({ written, labels }: Subject): unknown =>
  valueAt(written, ['spec', 'selector']) ?? { matchLabels: Object.fromEntries(labels) };

/** Takes out of a live pod's rule what the API server merged into its selector. */
function unmerged(value: unknown): unknown {
  const keys = [...listAt(value, ['matchLabelKeys']), ...listAt(value, ['mismatchLabelKeys'])];
  if (!isMapping(value) || keys.length === 0) return value;
  const path = ['labelSelector', 'matchExpressions'];
  const kept = listAt(value, path).filter((expression) => !keys.includes(textAt(expression, ['key'])));
  return withValue(value, path, kept.length > 0 ? kept : undefined);
}

/** The manifest of a Deployment that was inferred, as far as its newest pod shows it. */
function writtenFromPods(text: string, cluster: Cluster, deployment: Deployment): Written | undefined {
  const { name, namespace, replicas, selector, template } = deployment;
  const newest = podsOfWorkload(cluster, refOf(deployment)).findLast(({ written }) => written);
  const pod = newest && findObject(text, podRef(newest));
  if (!pod) return undefined;
  const { nodeName: _node, priority: _priority, ...spec } = mappingAt(pod, ['spec']);
  const metadata = {
    labels: Object.fromEntries(template.labels),
    annotations: Object.fromEntries(template.annotations),
  };
  const matchLabels = Object.fromEntries(selector.expressions.map(({ key, values }) => [key, values[0]]));
  return {
    apiVersion: 'apps/v1',
    kind: 'Deployment',
    metadata: { name, namespace },
    spec: { replicas, selector: { matchLabels }, template: { metadata, spec: mapValues(spec, unmerged) } },
  };
}

const asRollout = (ref: Ref): Ref => ref.replace(/^Deployment\//, 'Rollout/');

/** Nothing for a workload that the text neither spells out nor implies, such as an operator's. */
export function subjectOf(text: string, cluster: Cluster, ref: Ref): Subject[] {
  const object = cluster.objects.find(ref);
  const isDeployment = object?.kind === 'Deployment';
  const definition =
    definitionOf(text, ref, cluster.now) ?? (isDeployment ? definitionOf(text, asRollout(ref), cluster.now) : null);
  const written = definition?.object ?? (isDeployment ? writtenFromPods(text, cluster, object) : undefined);
  const source =
    object && 'template' in object && object.kind !== 'NodeGroup' ? object.template : podByRef(cluster, ref);
  const template = object ? ['spec', 'template'] : [];
  if (!written || !source || valueAt(written, [...template, 'spec']) === undefined) return [];
  const { spec, labels, annotations } = source;
  const isLive = definition?.event === null && valueAt(written, ['metadata', 'uid']) !== undefined;
  const origin = !definition ? 'pods' : isLive ? 'dump' : 'manifest';
  return [{ cluster, ref, name: parseRef(ref).name, written, origin, spec, labels, annotations, template }];
}

export const whyNoSubject = (ref: Ref): string =>
  `No change to ${ref} was tried, since the text does not hold its pod template. Import it, or make the change through its operator.`;

function applying({ cluster, ref, written }: Subject): Edit {
  const workload = cluster.objects.find(ref);
  const sized =
    workload && 'replicas' in workload ? withValue(written, ['spec', 'replicas'], workload.replicas) : written;
  const apply = { kind: parseRef(ref).kind, ...withValue(sized, ['status'], undefined) };
  return { type: 'addEvent', event: { at: formatDuration(cluster.now), apply } };
}

/** The subjects whose pods exist already, so that the edit reaches them only by a rollout. */
export const rolledOutBy = (edit: Edit, subjects: readonly Subject[]): Subject[] =>
  subjects.filter(({ ref, origin }) =>
    flattened(edit).some(
      (part) =>
        part.type === 'patch' &&
        part.ref === ref &&
        (origin === 'pods' || (origin === 'dump' && part.changes.some(({ path }) => path[1] === 'template'))),
    ),
  );

/** A move's edit, for the objects as the text has them: a live workload is applied now, and patched there. */
export function editOfText(edit: Edit, subjects: readonly Subject[]): Edit {
  const rollouts = subjects.filter(({ written }) => written.kind === 'Rollout').map(({ ref }) => ref);
  const parts = flattened(edit).map((part) =>
    part.type === 'patch' && rollouts.includes(part.ref) ? { ...part, ref: asRollout(part.ref) } : part,
  );
  return batch([...rolledOutBy(edit, subjects).map(applying), ...parts]);
}

import type { Cluster } from '../../cluster/cluster.ts';
import type { Labels } from '../../kube/labels.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { formatDuration } from '../../kube/time.ts';
import { valueAt, withValue, type Path, type Written } from '../../kube/written.ts';
import { definitionOf } from '../../scenario/edits/definitions.ts';
import type { Edit } from '../../scenario/edits/edit.ts';
import { batch, flattened } from './move.ts';

/** A workload or bare pod, both as the cluster runs it and as the text has it. */
export interface Subject {
  readonly cluster: Cluster;
  readonly ref: Ref;
  readonly name: string;
  readonly written: Written;
  /** The text has it as it was found in a running cluster. */
  readonly dumped: boolean;
  readonly spec: PodSpec;
  readonly labels: Labels;
  readonly annotations: Labels;
  /** Where its pod template is in `written`. */
  readonly template: Path;
}

export const specPath = ({ template }: Subject, ...path: Path): Path => [...template, 'spec', ...path];

/** Nothing for a workload that the text does not spell out, such as an operator's. */
export function subjectOf(text: string, cluster: Cluster, ref: Ref): Subject[] {
  const definition = definitionOf(text, ref, cluster.now);
  const object = cluster.objects.find(ref);
  const source =
    object && 'template' in object && object.kind !== 'NodeGroup'
      ? object.template
      : cluster.pods.get(ref.slice('Pod/'.length));
  if (!definition || !source) return [];
  const { spec, labels, annotations } = source;
  const written = definition.object;
  const dumped = definition.event === null && valueAt(written, ['metadata', 'uid']) !== undefined;
  const template = object ? ['spec', 'template'] : [];
  return [{ cluster, ref, name: parseRef(ref).name, written, dumped, spec, labels, annotations, template }];
}

function applying({ cluster, ref, written }: Subject): Edit {
  const workload = cluster.objects.find(ref);
  const sized =
    workload && 'replicas' in workload ? withValue(written, ['spec', 'replicas'], workload.replicas) : written;
  const apply = { ...withValue(sized, ['status'], undefined), kind: parseRef(ref).kind };
  return { type: 'addEvent', event: { at: formatDuration(cluster.now), apply } };
}

/** A dump's pods exist already, so a new template reaches them only by a rollout: it is applied now, and patched there. */
export function rolledOutWhereDumped(edit: Edit, subjects: readonly Subject[]): Edit {
  const patches = flattened(edit).filter((part) => part.type === 'patch');
  const rolled = subjects.filter(
    ({ ref, dumped }) =>
      dumped && patches.some((part) => part.ref === ref && part.changes.some(({ path }) => path[1] === 'template')),
  );
  return rolled.length > 0 ? batch([...rolled.map(applying), edit]) : edit;
}

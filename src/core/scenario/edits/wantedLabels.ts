import { HOSTNAME, ZONE, type Labels } from '../../kube/labels.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { expressionsOf } from '../../kube/selector.ts';

export interface WantedLabel {
  readonly key: string;
  readonly value: string;
  /** The first workload that asks for it. */
  readonly by: string;
}

const MOST = 4;

function nodeLabelsOf(object: KubeObject): Labels[] {
  if (object.kind === 'NodeGroup') return [object.template.labels, object.lateLabels];
  return object.kind === 'Node' ? [object.labels] : object.kind === 'NodePool' ? [object.nodeLabels] : [];
}

function requirementsOf(object: KubeObject) {
  const spec =
    object.kind === 'Pod'
      ? object.spec
      : 'template' in object && 'spec' in object.template
        ? object.template.spec
        : null;
  const terms = spec?.requiredNodeAffinity?.flatMap(({ expressions }) => expressions) ?? [];
  return spec ? [...expressionsOf(spec.nodeSelector), ...terms.filter(({ operator }) => operator === 'In')] : [];
}

/** The first few node labels that some workload requires, and that no node, group or pool has. */
export function wantedLabels(objects: readonly KubeObject[]): WantedLabel[] {
  const present = new Set(
    objects.flatMap(nodeLabelsOf).flatMap((labels) => Array.from(labels, (pair) => pair.join('='))),
  );
  const wanted = new Map<string, WantedLabel>();
  for (const object of objects) {
    for (const { key, values } of requirementsOf(object)) {
      if (key === ZONE || key === HOSTNAME || values.some((value) => present.has(`${key}=${value}`))) continue;
      for (const value of values)
        if (!wanted.has(`${key}=${value}`)) wanted.set(`${key}=${value}`, { key, value, by: object.name });
    }
  }
  return [...wanted.values()].slice(0, MOST);
}

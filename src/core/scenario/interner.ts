import type { Labels } from '../kube/labels.ts';
import type { PodSpec } from '../kube/pod.ts';
import type { Written } from '../kube/written.ts';

const MOST_KEPT = 100_000;

function shared<Value>(table: Map<string, Value>, key: string, value: Value): Value {
  const known = table.get(key);
  if (known) return known;
  if (table.size >= MOST_KEPT) table.clear();
  table.set(key, value);
  return value;
}

function mapText(map: ReadonlyMap<string, string | number>): string {
  let text = ';';
  for (const [key, value] of map) text += `${key}=${value},`;
  return text;
}

/** Gives equal values one object, so that the simulation can compare and cache by identity. */
export class Interner {
  /** A dump lists a workload's pods together, so most have the spec of the pod before, which need not be read again. */
  lastPod: { readonly written: Written; readonly spec: PodSpec } | undefined;
  readonly #labels = new Map<string, Labels>();
  readonly #specs = new Map<string, PodSpec>();

  labels(labels: Labels): Labels {
    if (labels.size === 0) return labels;
    const pairs = Array.from(labels, ([key, value]) => `${key}=${value.length}=${value}`);
    return shared(this.#labels, pairs.sort().join(), labels);
  }

  spec(spec: PodSpec): PodSpec {
    // Quicker than `specText`, whose replacer is called for every field.
    let key = JSON.stringify(spec) + mapText(spec.nodeSelector) + mapText(spec.overhead);
    for (const { requests, limits } of [spec.podLevel, ...spec.containers]) key += mapText(requests) + mapText(limits);
    return shared(this.#specs, key, spec);
  }
}

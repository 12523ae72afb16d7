import { ZONE_LABELS } from '../../kube/diskDrivers.ts';
import { BETA_REGION, BETA_ZONE, HOSTNAME, INSTANCE_TYPE, REGION, ZONE, type Labels } from '../../kube/labels.ts';
import { compareText } from '../../kube/order.ts';
import { expressionsOf, type Expression } from '../../kube/selector.ts';
import {
  allows,
  describeRequirement,
  intersection,
  isNegative,
  oneOf,
  overlaps,
  requirementOf,
  type Requirement,
} from './requirement.ts';

/** By label key. An absent key allows any value. */
export type Requirements = ReadonlyMap<string, Requirement>;

export const NO_REQUIREMENTS: Requirements = new Map();

export const ARCH = 'kubernetes.io/arch';
export const OS = 'kubernetes.io/os';

const RENAMED = new Map([
  [BETA_ZONE, ZONE],
  [BETA_REGION, REGION],
  ['beta.kubernetes.io/arch', ARCH],
  ['beta.kubernetes.io/os', OS],
  ['beta.kubernetes.io/instance-type', INSTANCE_TYPE],
  // Each provider adds the label that the volumes of its cloud's disk driver select on.
  ...Array.from(ZONE_LABELS.values(), (key) => [key, ZONE] as const),
]);

export const currentKey = (key: string): string => RENAMED.get(key) ?? key;

/** The labels, with each old key also under its current name. */
export function withCurrentKeys(labels: Labels): Labels {
  let renamed = labels;
  for (const [old, key] of RENAMED) {
    const value = labels.get(old);
    if (value !== undefined && !renamed.has(key)) renamed = new Map(renamed).set(key, value);
  }
  return renamed;
}

/** Returns `held` itself when nothing changes. */
export function narrowed(held: Requirements, added: Iterable<readonly [string, Requirement]>): Requirements {
  if (added === NO_REQUIREMENTS) return held;
  let result: Map<string, Requirement> | undefined;
  for (const [key, requirement] of added) {
    const before = (result ?? held).get(key);
    const after = before ? intersection(before, requirement) : requirement;
    if (after !== before) (result ??= new Map(held)).set(key, after);
  }
  return result ?? held;
}

export function requirementsOf(expressions: readonly (Expression & { minValues?: number | null })[]): Requirements {
  return narrowed(
    NO_REQUIREMENTS,
    expressions.map((each) => [currentKey(each.key), requirementOf(each, each.minValues ?? 0)]),
  );
}

export const labelRequirements = (labels: Labels): Requirements => requirementsOf(expressionsOf(labels));

export interface Conflict {
  readonly key: string;
  readonly wanted: Requirement;
  /** Undefined when the node or claim does not define the key. */
  readonly held: Requirement | undefined;
}

export function intersects(a: Requirements, b: Iterable<readonly [string, Requirement]>): boolean {
  for (const [key, wanted] of b) {
    const held = a.get(key);
    if (held && !overlaps(held, wanted)) return false;
  }
  return true;
}

/** Why a claim is not compatible with what a pod wants, or null. It may leave the `wellKnown` keys undefined. */
export function claimConflict(claim: Requirements, pod: Requirements, wellKnown: ReadonlySet<string>): Conflict | null {
  if (pod.size === 0) return null;
  for (const [key, wanted] of pod) {
    const held = claim.get(key);
    if (held ? !overlaps(held, wanted) : !isNegative(wanted) && !wellKnown.has(key)) return { key, wanted, held };
  }
  return null;
}

/** The first key on which a real node, which may leave nothing undefined, fails a pod. */
export function unmetKey(labels: Labels, pod: Requirements): string | undefined {
  if (pod.size === 0) return undefined;
  for (const [key, wanted] of pod) {
    const value = labels.get(key);
    if (value === undefined ? !isNegative(wanted) : !allows(wanted, value)) return key;
  }
  return undefined;
}

export function nodeConflict(labels: Labels, pod: Requirements): Conflict | null {
  const key = unmetKey(labels, pod);
  if (key === undefined) return null;
  const value = labels.get(key);
  return { key, wanted: pod.get(key) as Requirement, held: value === undefined ? undefined : oneOf([value]) };
}

export function describeConflict({ key, wanted, held }: Conflict): string {
  return held
    ? `key ${key}, ${describeRequirement(key, wanted)} not in ${describeRequirement(key, held)}`
    : `label "${key}" does not have known values`;
}

export const describeRequirements = (requirements: Requirements): string =>
  [...requirements]
    .filter(([key]) => key !== HOSTNAME)
    .map(([key, requirement]) => describeRequirement(key, requirement))
    .sort(compareText)
    .join(', ');

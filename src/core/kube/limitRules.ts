import { podTotals, type Container, type ResourceRequirements } from './containers.ts';
import type { PodSpec } from './pod.ts';
import type { LimitRange, LimitRule } from './policies.ts';
import { formatThousandths } from './resources.ts';

/** As the API server words several errors together. */
function joined(errors: readonly string[]): string | null {
  const distinct = [...new Set(errors)];
  return distinct.length > 1 ? `[${distinct.join(', ')}]` : (distinct[0] ?? null);
}

export function withDefaults(containers: readonly Container[], { rules }: LimitRange): Container[] {
  const defaults = (side: 'default' | 'defaultRequest') =>
    rules.flatMap((rule) => (rule.type === 'Container' ? [...rule[side]] : []));
  return containers.map((container) => ({
    ...container,
    requests: new Map([...defaults('defaultRequest'), ...container.requests]),
    limits: new Map([...defaults('default'), ...container.limits]),
  }));
}

/** A default limit can fall below a written request, which makes the pod invalid. */
export function requestsOverLimits(containers: readonly Container[]): string | null {
  const apps = containers.filter(({ role }) => role === 'app').length;
  const errors = containers.flatMap(({ requests, limits }, index) =>
    [...requests].flatMap(([name, request]) => {
      const limit = limits.get(name) ?? request;
      const place = index < apps ? `containers[${index}]` : `initContainers[${index - apps}]`;
      return request > limit
        ? `spec.${place}.resources.requests: Invalid value: "${formatThousandths(name, request)}": must be less than or equal to ${name} limit of ${formatThousandths(name, limit)}`
        : [];
    }),
  );
  return joined(errors);
}

function breaches({ type, min, max, maxLimitRequestRatio }: LimitRule, sizes: ResourceRequirements): string[] {
  const bound = (word: 'minimum' | 'maximum', [name, size]: readonly [string, number]) => {
    const rule = `${word} ${name} usage per ${type} is ${formatThousandths(name, size)}`;
    const sides = word === 'minimum' ? (['request', 'limit'] as const) : (['limit', 'request'] as const);
    if (!sizes[`${sides[0]}s`].has(name)) return `${rule}.  No ${sides[0]} is specified`;
    for (const side of sides) {
      const actual = sizes[`${side}s`].get(name) ?? size;
      if (word === 'minimum' ? actual < size : actual > size)
        return `${rule}, but ${side} is ${formatThousandths(name, actual)}`;
    }
    return [];
  };
  const ratio = ([name, most]: readonly [string, number]) => {
    const rule = `${name} max limit to request ratio per ${type} is ${formatThousandths('', most)}`;
    const [request, limit] = [sizes.requests.get(name), sizes.limits.get(name)];
    if (!request) return `${rule}, but no request is specified or request is 0`;
    if (!limit) return `${rule}, but no limit is specified or limit is 0`;
    return (limit / request) * 1000 > most ? `${rule}, but provided ratio is ${(limit / request).toFixed(6)}` : [];
  };
  return [
    ...[...min].flatMap((entry) => bound('minimum', entry)),
    ...[...max].flatMap((entry) => bound('maximum', entry)),
    ...[...maxLimitRequestRatio].flatMap(ratio),
  ];
}

export const podBreach = (spec: PodSpec, { rules }: LimitRange): string | null =>
  joined(
    rules.flatMap((rule) => {
      const judged = rule.type === 'Container' ? spec.containers : rule.type === 'Pod' ? [podTotals(spec)] : [];
      return judged.flatMap((sizes) => breaches(rule, sizes));
    }),
  );

export function claimBreach(bytes: number, { rules }: LimitRange): string | null {
  const requests = new Map([['storage', bytes * 1000]]);
  // A claim has no limit, so its request stands for both, and is what the message names.
  const errors = rules
    .filter(({ type }) => type === 'PersistentVolumeClaim')
    .flatMap((rule) => breaches(rule, { requests, limits: requests }));
  return joined(errors.map((error) => error.replace('but limit', 'but request')));
}

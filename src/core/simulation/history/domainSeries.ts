import { compareNames } from '../../kube/order.ts';
import type { Millis } from '../../kube/time.ts';
import type { PlacementChange } from './runRecord.ts';

export interface Series {
  /** Null for Pending pods. */
  readonly domain: string | null;
  /** Null for all revisions together. */
  readonly revision: number | null;
  /** The count from each time on. */
  readonly steps: readonly { readonly time: Millis; readonly count: number }[];
}

/** Stands for the nodes that lack the key; no label value can have a space. */
export const NO_DOMAIN = 'no label';

/** A workload's pods in each domain of `key` over time, with Pending last. */
export function domainSeries(placements: readonly PlacementChange[], key: string, byRevision: boolean): Series[] {
  const all = new Map<string, Series & { steps: { time: Millis; count: number }[] }>();
  for (const { time, labels, revision, change } of placements) {
    const domain = labels && (labels.get(key) ?? NO_DOMAIN);
    const split = byRevision && domain !== null ? revision : null;
    const id = `${split} ${domain === null ? '' : `=${domain}`}`;
    let series = all.get(id);
    if (!series) all.set(id, (series = { domain, revision: split, steps: [{ time: 0, count: 0 }] }));
    const count = (series.steps.at(-1)?.count ?? 0) + change;
    if (series.steps.at(-1)?.time === time) series.steps.pop();
    if (series.steps.at(-1)?.count !== count) series.steps.push({ time, count });
  }
  return [...all.values()]
    .filter(({ steps }) => steps.some(({ count }) => count > 0))
    .sort(
      (a, b) =>
        Number(a.domain === null) - Number(b.domain === null) ||
        compareNames(a.domain ?? '', b.domain ?? '') ||
        (a.revision ?? 0) - (b.revision ?? 0),
    );
}

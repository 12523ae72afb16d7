import type { Restraint } from '../../../core/hpa/behavior.ts';
import type { Proposal, Ratio } from '../../../core/hpa/proposal.ts';
import type { Sync } from '../../../core/hpa/sync.ts';
import type { Tolerances } from '../../../core/hpa/tolerance.ts';
import { isResourceMetric, type Metric } from '../../../core/kube/scalers.ts';
import { formatClock, formatSpan } from '../../../core/kube/time.ts';
import { metricName, shownTotal } from '../../load/totals.ts';
import { percent, plural } from '../../wording/amounts.ts';

export type SyncStep = readonly [name: string, working: string, value: string | number];

export const nameOfMetric = (metric: Metric): string =>
  `${metricName(metric.loadName)}${metric.type === 'ContainerResource' ? ` of ${metric.subject}` : ''}`;

const amountOf = (metric: Metric, total: number) => shownTotal(isResourceMetric(metric) ? metric.name : '', total);
const valueOf = (metric: Metric, value: number) =>
  metric.targetType === 'Utilization' ? `${value}%` : amountOf(metric, value);
const shownRatio = (ratio: number) => (Number.isFinite(ratio) ? String(Number(ratio.toFixed(3))) : '–');

/** One metric's way from the load to a count of pods. */
export function stepsOf(proposal: Proposal, { sharing }: Sync, { scaleUp, scaleDown }: Tolerances): SyncStep[] {
  const { metric, total, measured, recount, stays, replicas } = proposal;
  const { ratio, pods } = recount ?? measured;
  const ofWhole = metric.type === 'Object' || metric.type === 'External';
  const averagesWhole = ofWhole && metric.targetType === 'AverageValue';
  const ratioStep = (name: string, { value, ratio: result }: Ratio): SyncStep => [
    name,
    `${Number.isFinite(value) ? valueOf(metric, value) : '–'} ÷ target ${valueOf(metric, metric.target)}`,
    shownRatio(result),
  ];
  const steps: SyncStep[] = [];
  const sharers = averagesWhole ? measured.pods : sharing;
  if (sharers > 0 && (!ofWhole || averagesWhole))
    steps.push([
      'Share',
      `${amountOf(metric, total)} ÷ ${plural(sharers, ofWhole ? 'pod' : 'Ready pod')}`,
      amountOf(metric, total / sharers),
    ]);
  if (metric.targetType === 'Utilization')
    steps.push([
      'Used',
      `use ÷ request, over ${plural(measured.pods, 'sampled pod')}; a limit caps the use`,
      `${measured.value}%`,
    ]);
  steps.push(ratioStep('Ratio', measured));
  if (recount) {
    const added = [
      recount.unready && `${recount.unready} not yet sampled`,
      recount.missing && `${recount.missing} lost`,
    ];
    const working = `with ${added.filter(Boolean).join(' and ')} counted as ${measured.ratio > 1 ? 'idle' : 'busy'}`;
    steps.push(['Recount', working, valueOf(metric, recount.value)], ratioStep('Ratio', recount));
  }
  const product = averagesWhole
    ? `${amountOf(metric, total)} ÷ ${amountOf(metric, metric.target)}, rounded up`
    : `${shownRatio(ratio)} × ${plural(pods, 'pod')}, rounded up`;
  const reasons = {
    tolerance: `no change: within ${percent(ratio > 1 ? scaleUp : scaleDown)} of the target`,
    reversed: 'no change: the recount points the other way',
  };
  return [...steps, ['Wanted', stays ? reasons[stays] : product, replicas]];
}

export function restraintStep(restraint: Restraint): SyncStep {
  const { replicas } = restraint;
  switch (restraint.by) {
    case 'window': {
      const { direction, window, until } = restraint;
      const which = direction === 'scaleUp' ? 'lowest' : 'highest';
      return [
        `${direction} window`,
        `the ${which} count of the last ${formatSpan(window)}, which holds until ${formatClock(until)}`,
        replicas,
      ];
    }
    case 'policy': {
      const { type, value, period } = restraint.policy;
      const pace = type === 'Pods' ? plural(value, 'pod') : `${value}%`;
      return [`${restraint.direction} policy`, `${pace} in ${formatSpan(period)}, from ${restraint.from}`, replicas];
    }
    case 'disabled':
      return [`${restraint.direction} policy`, 'selectPolicy is Disabled', replicas];
    case 'doubling':
      return ['rate limit', 'with no behavior, a sync may double the count, or reach 4', replicas];
    case 'minReplicas':
    case 'maxReplicas':
      return [restraint.by === 'minReplicas' ? 'minimum' : 'maximum', restraint.by, replicas];
  }
}

export function syncSentence({ from, to, outcome, leader, restraints, metrics }: Sync): string {
  const result =
    to === from ? `It stays at ${plural(from, 'replica')}` : `It goes from ${from} to ${plural(to, 'replica')}`;
  const last = restraints.at(-1);
  if (outcome === 'zero') return 'An HPA leaves a workload at 0 replicas alone.';
  if (outcome === 'outOfBounds') return `${result}, which is its ${to > from ? 'minimum' : 'maximum'}.`;
  if (outcome === 'ambiguous') return `${result}: another autoscaler has the same pods, so neither reads its metrics.`;
  if (!leader)
    return metrics.every((each) => 'error' in each)
      ? `${result}: no metric can be read.`
      : `${result}: it never scales down while a metric cannot be read.`;
  const asks = `${nameOfMetric(leader.metric)} asks for ${leader.replicas}`;
  if (!last && leader.stays && to === from) {
    const unsampled = leader.recount ? ', once its pods without a sample are counted in' : '';
    return `${result}: ${nameOfMetric(leader.metric)} ${leader.stays === 'tolerance' ? 'is near its target' : 'points the other way'}${unsampled}.`;
  }
  return last ? `${result}: ${asks}, but the ${restraintStep(last)[0]} holds it at ${to}.` : `${result}, as ${asks}.`;
}

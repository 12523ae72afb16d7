import type { Odds as Result, ValueCount, WorkloadOdds } from '../../core/analysis/odds.ts';
import { domainNoun } from '../../core/kube/labels.ts';
import { WORKLOAD_MEASURES } from '../../core/kube/measures.ts';
import { Lead } from '../kit/text.tsx';
import { useDuration } from '../state/run.ts';
import { percent, perHour, plural } from '../wording/amounts.ts';
import { nameOf } from '../wording/questions.ts';
import { Answer, useSeeds } from './Answer.tsx';
import { FORMATS } from './measures.ts';
import { OddsChart, type OddsBar } from './OddsChart.tsx';
import { openRun } from './openRun.ts';
import styles from './questions.module.css';
import { useAnalysis } from './useAnalysis.ts';
import { useChosenOf, WorkloadChoice } from './WorkloadChoice.tsx';

const barsOf = (tallies: readonly ValueCount[], label: (value: number) => string): OddsBar[] =>
  tallies.map((tally) => ({ ...tally, label: label(tally.value) }));

function headline({ workload, key, maxSkew, skewedRuns, pending }: WorkloadOdds, runs: number): string {
  const waiting = pending.filter(({ value }) => value > 0).reduce((sum, tally) => sum + tally.runs, 0);
  const [name, beyond] = [nameOf(workload), `a skew above ${maxSkew} by ${domainNoun(key ?? '')}`];
  const skew =
    skewedRuns > 0
      ? `${percent(skewedRuns / runs)} of ${plural(runs, 'run')} end with ${name} skewed: ${beyond}.`
      : `None of ${plural(runs, 'run')} ends with ${name} at ${beyond}.`;
  return waiting > 0 ? `${skew} ${percent(waiting / runs)} leave some of its pods Pending.` : skew;
}

function Charts({ result: { runs, workloads, nodes, costPerHour, unpricedNodes } }: { result: Result }) {
  const own = useChosenOf(workloads);
  const end = useDuration();
  const chart = (title: string, bars: readonly OddsBar[]) => (
    <OddsChart
      title={title}
      bars={bars}
      runs={runs}
      onOpen={({ seed, label }) => void openRun({ seed }, end, own?.workload ?? null, `a run that ends with ${label}`)}
    />
  );
  const endings = own?.endings.map((ending) => ({
    ...ending,
    bad: ending.value > own.maxSkew,
    label: `${ending.counts.slice(0, 8).join(' / ') || 'no domain'}${ending.counts.length > 8 ? ` … of ${ending.counts.length}, seed ${ending.seed}` : ''}, skew ${ending.value}`,
  }));
  return (
    <>
      {own && <Lead>{headline(own, runs)}</Lead>}
      {own && endings && chart(`${nameOf(own.workload)} per ${domainNoun(own.key ?? '')} at the end`, endings)}
      <div className={styles.grid}>
        {own && own.worstShortfall.length > 0 && (
          <>
            {chart(WORKLOAD_MEASURES.shortOfLoadSeconds.title, barsOf(own.shortOfLoadSeconds, FORMATS.seconds))}
            {chart(WORKLOAD_MEASURES.worstShortfall.title, barsOf(own.worstShortfall, FORMATS.percent))}
          </>
        )}
        {own &&
          chart(
            'Pending at the end',
            barsOf(own.pending, (count) => `${count} Pending`),
          )}
        {own &&
          chart(
            'Fewest Ready on the way',
            barsOf(own.lowestReady, (count) => `${count} Ready`),
          )}
        {chart(
          'Nodes at the end',
          barsOf(nodes, (count) => plural(count, 'node')),
        )}
        {costPerHour.some(({ value }) => value > 0) &&
          chart(
            unpricedNodes > 0 ? 'Cost of the nodes with a price, at the end' : 'Cost at the end',
            barsOf(costPerHour, perHour),
          )}
      </div>
    </>
  );
}

export function Odds() {
  const [seeds, seedsChoice] = useSeeds([20, 200, 1000, 5000], 200);
  const analysis = useAnalysis('odds', { seeds });
  return (
    <>
      <div className={styles.controls}>
        <p>
          Kubernetes breaks ties at random, so one run proves little. Click a bar to open a seed that ends that way.
        </p>
        <WorkloadChoice />
        {seedsChoice}
      </div>
      <Answer of={analysis}>{(result) => <Charts result={result} />}</Answer>
    </>
  );
}

import { max } from 'd3-array';
import { useMemo } from 'react';
import { domainNoun } from '../../core/kube/labels.ts';
import { Checkbox } from '../kit/fields.tsx';
import { useKnownUntil } from '../state/lessonStage.ts';
import { ask, useRecordQuery } from '../state/query.ts';
import { useRun } from '../state/run.ts';
import { plural } from '../wording/amounts.ts';
import { useChartSettings, type Counted } from './chartSettings.ts';
import { useDomainColour } from './domainColours.ts';
import { countAt, lanesOf, nameOf, soFar, tableOf, withEmpty } from './domainLanes.ts';
import { LaneChart, type Lane } from './LaneChart.tsx';
import { Levels, type Level } from './marks.tsx';
import type { TimeAxis } from './timeAxis.ts';

/** A domain without pods is often the cause of a skew, so it gets a lane while lanes are few. */
const MOST_WITH_EMPTY = 16;
const MOST_IN_A_TIP = 12;

function usePresentDomains(key: string): readonly string[] {
  const nodes = useRun((run) => run.nodes);
  const names = useMemo(
    () => [...new Set([...nodes.values()].flatMap(({ labels }) => labels.get(key) ?? []))].join('\n'),
    [nodes, key],
  );
  return useMemo(() => (names ? names.split('\n') : []), [names]);
}

const peakOf = (levels: readonly Level[]) => max(levels, ({ value }) => value) ?? 0;
const unlabelled = () => '';

export function DomainCountsChart({ axis, counted: { workload, key } }: { axis: TimeAxis; counted: Counted }) {
  const byRevision = useChartSettings((settings) => settings.byRevision);
  const end = useRun(({ recording }) => recording.until);
  const question = { workload: workload.ref, key, byRevision };
  const answer = useRecordQuery('domainSeries', question);
  const [knownUntil, present] = [useKnownUntil(), usePresentDomains(key)];
  const [series, domains] = useMemo(() => {
    const known = withEmpty(soFar(answer?.series ?? [], knownUntil), present.length > MOST_WITH_EMPTY ? [] : present);
    return [known, lanesOf(known)] as const;
  }, [answer, knownUntil, present]);
  const placed = domains.filter(({ domain }) => domain !== null);
  const colourOf = useDomainColour(
    key,
    placed.map(({ domain }) => domain ?? ''),
  );
  const placedPeak = max(placed, ({ total }) => peakOf(total)) ?? 0;
  // All lanes share a scale, unless a flood of Pending pods would flatten the others.
  const peak = Math.min(max(domains, ({ total }) => peakOf(total)) ?? 0, 2 * placedPeak);
  const noun = domainNoun(key);
  const split = series.some(({ revision }) => revision !== null);

  const lanes = domains.map(({ domain, total, newest }): Lane => {
    const colour = domain === null ? 'var(--pending)' : colourOf(domain);
    const look = { axis, end: Math.min(end, knownUntil), colour, peak: Math.max(peak, peakOf(total)) };
    return {
      name: domain ?? 'Pending',
      colour,
      draw: (height) => (
        <>
          <Levels {...look} height={height} levels={newest} format={unlabelled} />
          <Levels {...look} height={height} levels={total} countable />
        </>
      ),
    };
  });
  const hidden = Math.max(answer?.omitted ?? 0, present.length - placed.length);
  return (
    <LaneChart
      name="domain-counts"
      title={`${workload.label} by ${noun}`}
      caption={split ? 'darker: the newest revision' : undefined}
      axis={axis}
      lanes={lanes}
      heights={[16, Math.min(130, 48 + 48 * peak)]}
      omitted={
        hidden > 0
          ? `Not drawn: ${plural(hidden, noun)}${answer?.omitted ? '' : ' with no pod'}. The table has all.`
          : undefined
      }
      data={async () =>
        tableOf(withEmpty((await ask('domainSeries', { ...question, all: true })).series, present), noun)
      }
      controls={
        (answer?.revisions ?? 1) > 1 && (
          <Checkbox checked={byRevision} onChange={(checked) => useChartSettings.setState({ byRevision: checked })}>
            By revision
          </Checkbox>
        )
      }
      explain={(time, lane) =>
        series
          .filter(({ domain }) => series.length <= MOST_IN_A_TIP || domain === domains[lane]?.domain)
          .map((one) => `${nameOf(one)}: ${countAt(one, time)}`)
      }
    />
  );
}

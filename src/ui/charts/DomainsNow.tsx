import { useRef } from 'react';
import { domainNoun } from '../../core/kube/labels.ts';
import { Select } from '../kit/fields.tsx';
import { useQuery } from '../state/query.ts';
import { ChartMenu } from './ChartMenu.tsx';
import styles from './charts.module.css';
import { useChartSettings, type Counted } from './chartSettings.ts';
import { useDomainColour } from './domainColours.ts';
import { shortened, textWidth } from './measureText.ts';
import { extremes, Sideways, Upright, type NowBar } from './nowBars.tsx';
import { useSize } from './useSize.ts';

const MOST_DESCRIBED = 40;

/** The counts that the scheduler sees now, against the ceiling that maxSkew sets. */
export function DomainsNow({ counted: { workload, key, keys } }: { counted: Counted }) {
  const svg = useRef<SVGSVGElement>(null);
  const [frame, { width, height }] = useSize();
  const now = useQuery('domainsNow', { workload: workload.ref, key });
  const domains = now?.domains ?? [];
  const rule = now?.rule ?? null;
  const colourOf = useDomainColour(
    key,
    domains.map(({ name }) => name),
  );
  const ceiling = rule && rule.min + rule.maxSkew;
  const bars: NowBar[] = [
    ...domains.map(({ name, count }) => ({ name, count, colour: colourOf(name), over: count > (ceiling ?? count) })),
    ...(workload.pending > 0 ? [{ name: 'Pending', count: workload.pending, over: false }] : []),
  ];
  // Room is always kept for a Pending bar, so that the chart does not flip between upright and sideways.
  const room = (width - 16) / (domains.length + 1);
  const Bars = ['Pending', ...domains.map(({ name }) => name)].every((name) => textWidth(name) <= room)
    ? Upright
    : Sideways;
  const title = `${workload.label} now`;
  const caption = rule
    ? `${rule.hard ? 'ceiling' : 'soft aim'} ${ceiling} = lowest ${rule.min} + maxSkew ${rule.maxSkew}`
    : `no spread rule by ${domainNoun(key)}`;
  const described = bars.length > MOST_DESCRIBED ? extremes(bars, MOST_DESCRIBED) : bars;

  return (
    <figure ref={frame} className={styles.now} data-chart="domains-now">
      {now && width > 0 && (
        <svg
          ref={svg}
          role="img"
          aria-label={`${title}: ${described.map(({ name, count }) => `${name} ${count}`).join(', ')}; ${caption}`}
          width={width}
          height={height}
        >
          <text className={styles.title} x={12} y={16}>
            {shortened(title, width - (keys.length > 1 ? 130 : 50), 600)}
          </text>
          <text className={rule ? styles.ceilingLabel : styles.label} x={12} y={37}>
            {textWidth(caption) > width - 16 ? caption.replace('lowest ', '') : caption}
          </text>
          <Bars bars={bars} ceiling={ceiling} width={width} height={height} />
        </svg>
      )}
      <div className={styles.controls}>
        {keys.length > 1 && (
          <Select
            small
            aria-label="Count by"
            value={key}
            options={keys.map((value) => ({ value, label: `by ${domainNoun(value)}` }))}
            onChange={(chosen) => useChartSettings.setState({ key: chosen })}
          />
        )}
        <ChartMenu
          title={title}
          name="domains-now"
          svg={svg}
          data={() => ({
            columns: [domainNoun(key), 'pods', 'ceiling'],
            rows: bars.map(({ name, count, colour }) => [name, count, (colour && ceiling) ?? '']),
          })}
        />
      </div>
    </figure>
  );
}

import { max } from 'd3-array';
import { scaleBand, scaleLinear } from 'd3-scale';
import { useRef } from 'react';
import { Select } from '../kit/fields.tsx';
import { useQuery } from '../state/query.ts';
import { domainNoun, plural } from '../wording/amounts.ts';
import { ChartMenu } from './ChartMenu.tsx';
import styles from './charts.module.css';
import { useChartSettings, type Counted } from './chartSettings.ts';
import { useDomainColour } from './domainColours.ts';
import { shortened } from './marks.tsx';
import { useSize } from './useSize.ts';

const BARS_SHOWN = 40;
const COUNT_HEIGHT = 16;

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
  const shown =
    domains.length > BARS_SHOWN ? domains.toSorted((a, b) => b.count - a.count).slice(0, BARS_SHOWN) : domains;
  const bars = [
    ...shown.map((domain) => ({ ...domain, pending: false })),
    ...(workload.pending > 0 ? [{ name: 'Pending', count: workload.pending, pending: true }] : []),
  ];
  const ceiling = rule && rule.min + rule.maxSkew;
  const x = scaleBand(bars.keys(), [8, width - 8]).padding(0.24);
  const y = scaleLinear([0, Math.max(max(bars, ({ count }) => count) ?? 0, ceiling ?? 0, 1)], [height - 22, 62]);
  const title = `${workload.name} now`;
  const over = (count: number) => ceiling !== null && count > ceiling;
  // A count that the ceiling's line would strike through stands above that line.
  const countY = (count: number) =>
    (ceiling !== null && count < ceiling && y(count) - y(ceiling) < COUNT_HEIGHT ? y(ceiling) : y(count)) - 4;
  const caption = rule
    ? `${rule.hard ? 'ceiling' : 'soft aim'} ${ceiling} = lowest ${rule.min} + maxSkew ${rule.maxSkew}`
    : `no spread rule by ${domainNoun(key)}`;

  return (
    <figure ref={frame} className={styles.now} data-chart="domains-now">
      {now && width > 0 && (
        <svg
          ref={svg}
          role="img"
          aria-label={`${title}: ${bars.map(({ name, count }) => `${name} ${count}`).join(', ')}; ${caption}`}
          width={width}
          height={height}
        >
          <text className={styles.title} x={12} y={16}>
            {shortened(title, width - (keys.length > 1 ? 130 : 50))}
          </text>
          <text className={rule ? styles.ceilingLabel : styles.label} x={12} y={37}>
            {width < 230 ? caption.replace('lowest ', '') : caption}
          </text>
          {bars.map(({ name, count, pending }, index) => (
            <g key={index} data-domain={name} transform={`translate(${(x(index) ?? 0) + x.bandwidth() / 2})`}>
              <title>{`${name}: ${plural(count, 'pod')}${!pending && over(count) ? ', above the ceiling' : ''}`}</title>
              <rect
                className={pending ? styles.pendingBar : styles.column}
                x={-Math.min(44, x.bandwidth()) / 2}
                width={Math.min(44, x.bandwidth())}
                y={y(count)}
                height={Math.max(1, y(0) - y(count))}
                rx={3}
                fill={colourOf(name)}
              />
              {x.step() > 14 && (
                <text
                  className={!pending && over(count) ? styles.countOver : styles.count}
                  y={pending ? y(count) - 4 : countY(count)}
                  textAnchor="middle"
                >{`${count}${!pending && over(count) ? ' ▲' : ''}`}</text>
              )}
              {x.step() > 22 && (
                <text className={styles.label} y={height - 8} textAnchor="middle">
                  {shortened(name, x.step())}
                </text>
              )}
            </g>
          ))}
          {ceiling !== null && (
            <line
              className={styles.ceiling}
              x1={10}
              x2={workload.pending > 0 ? (x(bars.length - 1) ?? 0) - 4 : width - 10}
              y1={y(ceiling)}
              y2={y(ceiling)}
            />
          )}
          {x.step() <= 22 && (
            <text
              className={styles.label}
              x={12}
              y={height - 8}
            >{`${shown.length < domains.length ? `the fullest ${shown.length} of ` : ''}${plural(domains.length, 'domain')}`}</text>
          )}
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
            rows: domains.map(({ name, count }) => [name, count, ceiling ?? '']),
          })}
        />
      </div>
    </figure>
  );
}

import { greatest, max } from 'd3-array';
import { totalAt, type Load } from '../../../core/kube/load.ts';
import type { ServiceLoad } from '../../../core/shortfall/zoneLoad.ts';
import { DataTable } from '../../kit/DataTable.tsx';
import { Lead, Note, Section, numeric } from '../../kit/text.tsx';
import { shownTotal } from '../../load/totals.ts';
import { useRun } from '../../state/run.ts';
import { percent } from '../../wording/amounts.ts';
import styles from './scaling.module.css';

const times = (load: number) => `${Number(load.toFixed(2))}×`;

/** What skew costs when a Service keeps traffic in its zone. */
export function ZoneLoadSection({ found, load }: { found: ServiceLoad; load: Load | undefined }) {
  const { service, routing, byZone, zones } = found;
  const pods = zones.reduce((sum, zone) => sum + zone.pods, 0);
  const even = useRun(({ time }) => load && totalAt(load, time) / pods);
  const busiest = greatest(zones, (zone) => zone.load ?? 0);
  const most = max(zones, (zone) => zone.load ?? 0) ?? 1;
  return (
    <Section title={`Load by zone, through the Service ${service}`}>
      <Lead>
        {!byZone
          ? 'Topology-aware routing is off: there are too few pods to serve each zone without overloading one. Traffic goes to all pods.'
          : most < 1.005
            ? 'Every pod gets an even share.'
            : `Each pod that serves ${busiest?.zone} gets ${times(most)} an even share.`}
      </Lead>
      <DataTable
        label="Load by zone"
        headings={['Zone', ...numeric('Traffic', 'Pods'), 'Each pod gets']}
        rows={zones.map(({ zone, traffic, pods: own, serving, load: share }) => [
          zone,
          percent(traffic),
          serving === own ? own : `${own}, served by ${serving}`,
          share === null ? (
            'sent to other zones'
          ) : (
            <span
              key="share"
              className={styles.share}
              data-over={share > 1.2 || undefined}
              style={{ backgroundSize: `${(100 * share) / most}% 100%` }}
            >
              {times(share)}
              {load && even !== undefined && `, ${shownTotal(load.metric, share * even)}`}
            </span>
          ),
        ])}
      />
      <Note>
        Traffic is taken to start{' '}
        {routing === 'auto' ? 'in proportion to each zone’s CPU' : 'evenly in the zones that have Ready nodes'}. This is
        only a view: the HPA and the load chart still share the load evenly.
      </Note>
    </Section>
  );
}

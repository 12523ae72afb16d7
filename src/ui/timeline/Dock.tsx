import { ChevronsDownUp, ChevronsUpDown, ZoomIn, ZoomOut } from 'lucide-react';
import { SECOND } from '../../core/kube/time.ts';
import { BackoffChart } from '../charts/BackoffChart.tsx';
import { useChartSettings, useCounted, type ChartName } from '../charts/chartSettings.ts';
import { DomainCountsChart } from '../charts/DomainCountsChart.tsx';
import { DomainsNow } from '../charts/DomainsNow.tsx';
import { useTimeAxis } from '../charts/timeAxis.ts';
import { useSize } from '../charts/useSize.ts';
import { Button, IconButton } from '../kit/Button.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { useRecordQuery } from '../state/query.ts';
import { useDuration } from '../state/run.ts';
import { EventMarks } from './EventMarks.tsx';
import { RecordEnd, Scrubber } from './Scrubber.tsx';
import styles from './timeline.module.css';
import { Transport } from './Transport.tsx';

const NodeLanesChart = onDemand(() => import('../charts/NodeLanesChart.tsx'));
const SizeChart = onDemand(() => import('../charts/SizeChart.tsx'));

const CHARTS: readonly (readonly [ChartName, string])[] = [
  ['domain-counts', 'Domains'],
  ['backoff', 'Backoff'],
  ['node-lanes', 'Nodes'],
  ['size', 'Cost'],
];
const ZOOM_STEP = 4;

function ChartControls({ autoscaled }: { autoscaled: boolean }) {
  const { shown, zoom, tall } = useChartSettings();
  const duration = useDuration();
  const toggle = (name: ChartName) =>
    useChartSettings.setState(
      shown.includes(name)
        ? { shown: shown.filter((other) => other !== name) }
        : { shown: [...shown, name], tall: tall || shown.length >= 2 },
    );
  return (
    <div className={styles.chartControls} role="group" aria-label="Charts">
      {autoscaled &&
        CHARTS.map(([name, label]) => (
          <Button key={name} small variant="quiet" aria-pressed={shown.includes(name)} onClick={() => toggle(name)}>
            {label}
          </Button>
        ))}
      <IconButton
        small
        icon={ZoomIn}
        label="Zoom in on time"
        disabled={duration / zoom < 40 * SECOND}
        onClick={() => useChartSettings.setState({ zoom: zoom * ZOOM_STEP })}
      />
      <IconButton
        small
        icon={ZoomOut}
        label="Zoom out of time"
        disabled={zoom === 1}
        onClick={() => useChartSettings.setState({ zoom: zoom / ZOOM_STEP })}
      />
      <IconButton
        small
        icon={tall ? ChevronsDownUp : ChevronsUpDown}
        label={tall ? 'Make the charts smaller' : 'Make the charts taller'}
        onClick={() => useChartSettings.setState({ tall: !tall })}
      />
    </div>
  );
}

/** The transport, and the charts on their one time axis. `compact` keeps to the domain counts, for an embedded figure. */
export function Dock({ compact = false, charts = true }: { compact?: boolean; charts?: boolean }) {
  const [frame, { width, height }] = useSize();
  const axis = useTimeAxis(width);
  const counted = useCounted();
  const { shown, tall } = useChartSettings();
  const { groups = [], offerings = [] } = useRecordQuery('backoffLanes', {}) ?? {};
  const lanes = groups.length + offerings.length;
  const autoscaled = lanes > 0 && !compact;
  const shows = (name: ChartName) => charts && (autoscaled ? shown.includes(name) : name === 'domain-counts');
  const others = (shows('backoff') ? 28 + 18 * lanes : 0) + (shows('node-lanes') ? 140 : 0) + (shows('size') ? 80 : 0);
  return (
    <section
      className={styles.dock}
      aria-label="Timeline"
      data-tall={tall || undefined}
      data-compact={compact || undefined}
      data-bare={!charts || undefined}
    >
      <Transport>{!compact && charts && <ChartControls autoscaled={autoscaled} />}</Transport>
      {counted && !compact && shows('domain-counts') && <DomainsNow counted={counted} />}
      <div className={styles.overTime}>
        {width > 0 && !compact && <EventMarks axis={axis} />}
        {width > 0 && <Scrubber axis={axis} />}
        <div ref={frame} className={styles.stack} role="group" aria-label="Charts over time" tabIndex={0}>
          {width > 0 && (
            <div>
              {counted && shows('domain-counts') && (
                <DomainCountsChart axis={axis} counted={counted} height={Math.max(62, height - others)} />
              )}
              {shows('backoff') && <BackoffChart axis={axis} />}

              {shows('size') && <SizeChart axis={axis} />}
              {shows('node-lanes') && <NodeLanesChart axis={axis} />}
              <RecordEnd axis={axis} />
            </div>
          )}
        </div>
      </div>
    </section>
  );
}

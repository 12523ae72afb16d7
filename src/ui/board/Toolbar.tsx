import { ChevronDown, Plus } from 'lucide-react';
import { useMemo } from 'react';
import { BETA_ZONE, ZONE, domainNoun } from '../../core/kube/labels.ts';
import { compareNames } from '../../core/kube/order.ts';
import type { NodeView } from '../../core/simulation/view/types.ts';
import { openForm } from '../forms/openForm.ts';
import { Button } from '../kit/Button.tsx';
import { Select } from '../kit/fields.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { WorkloadMark } from '../kit/WorkloadMark.tsx';
import { usePanels } from '../state/lessonStage.ts';
import { useQuery } from '../state/query.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import styles from './Board.module.css';
import { MOST_HEAT_MAPS, useColumnKey } from './columnModel.ts';
import { FAULTS, type Fault } from './drag/faults.ts';
import { HANDLE, useLifted } from './drag/dragState.ts';
import { Legend } from './Legend.tsx';
import { useLook } from './PodChip.tsx';
import { useSelectedOf } from './selecting.ts';
import { verbsOnClick } from './verbs/openVerbs.ts';

function labelKeysOf(nodes: Iterable<NodeView>, mostValues: number): string[] {
  const values = new Map<string, Set<string>>();
  for (const { labels } of nodes)
    for (const [key, value] of labels) if (!values.get(key)?.add(value)) values.set(key, new Set([value]));
  return [...values].flatMap(([key, { size }]) => (key !== BETA_ZONE && size <= mostValues ? [key] : []));
}

function ColumnPicker() {
  const chosen = useColumnKey();
  const nodes = useRun((run) => run.nodes);
  const large = useRun((run) => run.large);
  const options = useMemo(() => {
    const found = labelKeysOf(nodes.values(), large ? MOST_HEAT_MAPS : Infinity).sort(compareNames);
    const keys = [...new Set([ZONE, ...found, chosen])];
    const isAmbiguous = (key: string) => keys.some((other) => other !== key && domainNoun(other) === domainNoun(key));
    return keys.map((key) => ({ value: key, label: `By ${key !== ZONE && isAmbiguous(key) ? key : domainNoun(key)}` }));
  }, [nodes, large, chosen]);
  return (
    <Select
      small
      className={styles.picker}
      aria-label="Columns"
      title={`One column for each value of ${chosen}`}
      value={chosen}
      options={options}
      onChange={(columnKey) => useView.setState({ columnKey })}
    />
  );
}

function FaultChip({ fault }: { fault: Fault }) {
  const { label, icon, onto } = FAULTS[fault];
  return (
    <Button
      small
      icon={icon}
      className={styles.fault}
      title={`Drag onto ${onto}, or click to choose one`}
      aria-haspopup="menu"
      data-fault={fault}
      data-lifted={useLifted('fault', fault)}
      {...HANDLE}
      onClick={verbsOnClick({ kind: 'fault', id: fault })}
    >
      {label}
    </Button>
  );
}

/** A pod is too small to carry a menu button, so the selected one has it here. */
function SelectedPodVerbs() {
  const key = useSelectedOf('Pod');
  const pod = useRun(({ pods }) => pods.get(key ?? ''));
  const look = useLook(pod?.workload);
  if (!pod) return null;
  return (
    <Button
      small
      className={styles.podVerbs}
      aria-label={`Actions for ${pod.name}`}
      aria-haspopup="menu"
      onClick={verbsOnClick({ kind: 'pod', id: pod.key })}
    >
      <WorkloadMark look={look} />
      <span>{pod.name}</span>
      <ChevronDown aria-hidden />
    </Button>
  );
}

const DeschedulerSwitch = onDemand(() => import('./DeschedulerSwitch.tsx'));

/** The switch is offered once there is a policy, or a reason for one: the workload in view is skewed, or is selected. */
function Rebalancing() {
  const installed = useRun(({ scenario }) => typeof scenario?.deschedulerFrom === 'number');
  const workload = useView((view) => view.workload);
  const selected = useView(({ selection }) => selection === workload);
  const key = useRun(({ workloadByRef }) => workloadByRef.get(workload ?? '')?.spread[0]?.topologyKey);
  const now = useQuery('domainsNow', workload && key && !installed ? { workload, key } : null);
  const skewed = now?.domains.some(({ count }) => now.rule && count > now.rule.min + now.rule.maxSkew);
  return (installed || (key && (skewed || selected))) && <DeschedulerSwitch />;
}

export function Toolbar() {
  const { tools } = usePanels();
  return (
    <div className={styles.toolbar}>
      <div className={styles.viewTools}>
        <ColumnPicker />
        {tools && (
          <Button
            small
            variant="quiet"
            icon={Plus}
            className={styles.addZone}
            aria-label="Add a zone"
            onClick={() => openForm({ form: 'zone', zone: null })}
          >
            Zone
          </Button>
        )}
        <Legend />
        {tools && <Rebalancing />}
        <SelectedPodVerbs />
      </div>
      {tools && (
        <div className={styles.faults} role="group" aria-label="Faults to drag onto the board">
          {(Object.keys(FAULTS) as Fault[]).map((fault) => (
            <FaultChip key={fault} fault={fault} />
          ))}
        </div>
      )}
    </div>
  );
}

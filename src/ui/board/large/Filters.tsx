import { memo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import { parseRef } from '../../../core/kube/meta.ts';
import { compareText } from '../../../core/kube/order.ts';
import { Button } from '../../kit/Button.tsx';
import { Checkbox, Select } from '../../kit/fields.tsx';
import { useRun } from '../../state/run.ts';
import { useView } from '../../state/view.ts';
import styles from './large.module.css';
import { Search } from './Search.tsx';
import { useZoom, type ZoomLevel } from './zoom.ts';

const LEVELS: readonly (readonly [ZoomLevel, string])[] = [
  ['zones', 'Map'],
  ['nodes', 'Nodes'],
  ['pods', 'Pods'],
];
const ALL = '';
/** Bare pods are workloads too, and a dump can hold thousands. A namespace, or a click on a pod, reaches the rest. */
const MOST_WORKLOADS = 300;

function WorkloadFilters() {
  const refs = useRun(useShallow(({ workloads }) => workloads.map(({ ref }) => ref)));
  const namespace = useView((view) => view.namespace);
  const chosen = useView(({ workload, allWorkloads }) => (allWorkloads ? null : workload));
  const namespaces = [...new Set(refs.map((ref) => parseRef(ref).namespace))].sort(compareText);
  const offered = refs.filter((ref) => namespace === null || parseRef(ref).namespace === namespace);
  const workloads = [...new Set([...offered.slice(0, MOST_WORKLOADS), ...(chosen ? [chosen] : [])])];
  return (
    <>
      <Select
        small
        aria-label="Namespace"
        value={namespace ?? ALL}
        options={[{ value: ALL, label: 'All namespaces' }, ...namespaces]}
        onChange={(value) => useView.setState({ namespace: value || null, allWorkloads: true })}
      />
      <Select
        small
        aria-label="Workload"
        value={chosen ?? ALL}
        options={[
          { value: ALL, label: 'All workloads' },
          ...workloads.map((value) => {
            const { namespace: home, name } = parseRef(value);
            return { value, label: namespace === null && namespaces.length > 1 ? `${home}/${name}` : name };
          }),
        ]}
        onChange={(workload) => {
          useView.setState(workload === ALL ? { allWorkloads: true } : { workload, allWorkloads: false });
          if (workload !== ALL) useZoom.setState({ heat: 'matching', onlyMatching: true });
        }}
      />
    </>
  );
}

export const Filters = memo(function Filters() {
  const level = useZoom((zoom) => zoom.level);
  const heat = useZoom((zoom) => zoom.heat);
  const onlyMatching = useZoom((zoom) => zoom.onlyMatching);
  return (
    <div className={styles.filters}>
      <div className={styles.levels} role="group" aria-label="Zoom">
        {LEVELS.map(([value, label]) => (
          <Button
            key={value}
            small
            variant="quiet"
            aria-pressed={value === level}
            onClick={() => useZoom.setState({ level: value })}
          >
            {label}
          </Button>
        ))}
      </div>
      <Search />
      <WorkloadFilters />
      {level === 'zones' ? (
        <Select
          small
          aria-label="Shade by"
          value={heat}
          options={[
            { value: 'fullness', label: 'Fullness' },
            { value: 'matching', label: 'Matching pods' },
          ]}
          onChange={(value) => useZoom.setState({ heat: value })}
        />
      ) : (
        <Checkbox checked={onlyMatching} onChange={(checked) => useZoom.setState({ onlyMatching: checked })}>
          Only matching
        </Checkbox>
      )}
    </div>
  );
});

import { Plus } from 'lucide-react';
import { HOSTNAME, ZONE, domainNoun } from '../../core/kube/labels.ts';
import type { VolumeView } from '../../core/simulation/view/types.ts';
import { openForm } from '../forms/openForm.ts';
import { Button } from '../kit/Button.tsx';
import { usePanels } from '../state/lessonStage.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import styles from './Board.module.css';
import { ColumnHeader, columnTitle, Trouble } from './ColumnHeader.tsx';
import { useColumns, zoneOfColumn, type Column } from './columnModel.ts';
import { usePlace } from './drag/dragState.ts';
import { ColumnGhosts, OpenPlans } from './Ghosts.tsx';
import { usePointed } from './guide.ts';
import { NodeCard } from './NodeCard.tsx';
import { columnPlace } from './places.ts';
import { addNodeIn, verbsOnRightClick } from './verbs/openVerbs.ts';
import { Volumes } from './Volumes.tsx';

function ColumnWell({ column, index }: { column: Column; index: number }) {
  const zone = zoneOfColumn(column);
  const answersHidden = useView((view) => view.answersHidden);
  const { tools } = usePanels();
  const down = useRun(({ outages }) => zone !== null && outages.some((outage) => outage.zone === zone));
  return (
    <div
      className={styles.column}
      role="group"
      aria-label={columnTitle(column)}
      data-column
      data-zone={zone ?? undefined}
      data-down={down || undefined}
      data-pointed={usePointed('zone', zone)}
      {...usePlace(columnPlace(column.value))}
      onContextMenu={zone === null ? undefined : verbsOnRightClick({ kind: 'zone', id: zone })}
    >
      <ColumnHeader column={column} index={index} />
      <div className={styles.cards}>
        {column.nodes.map((node) => (
          <NodeCard key={node.name} node={node} movable={column.key === ZONE} />
        ))}
        <ColumnGhosts column={column} />
      </div>
      {column.nodes.length === 0 && column.value !== null && column.key !== HOSTNAME && (
        <p className={styles.vacant}>
          {answersHidden
            ? 'No nodes.'
            : `With no nodes, this ${domainNoun(column.key)} does not exist to the scheduler.`}
        </p>
      )}
      {zone !== null && <Volumes where={({ zones }) => zones.includes(zone)} />}
      {tools && column.key !== HOSTNAME && (
        <Button
          small
          variant="quiet"
          icon={Plus}
          className={styles.addNode}
          aria-label={`Add a node in ${columnTitle(column)}`}
          onClick={() => addNodeIn(column.key, column.value)}
        >
          Node
        </Button>
      )}
    </div>
  );
}

function NoNodes() {
  const canGrow = useRun(({ groups, pools }) => groups.length + pools.length > 0);
  return (
    <div className={styles.empty}>
      <h2>No nodes yet</h2>
      <p>
        {canGrow
          ? 'Pending pods make the autoscaler launch some as time passes, or you can add one.'
          : 'Pods need somewhere to run. Add a node, or a node group that grows by itself.'}
      </p>
      <div>
        <Button variant="primary" icon={Plus} onClick={() => openForm({ form: 'node', node: null })}>
          Add a node
        </Button>
        <Button icon={Plus} onClick={() => openForm({ form: 'group', group: null })}>
          Add a node group
        </Button>
      </div>
    </div>
  );
}

/** Every node and pod, one by one. */
export function Columns() {
  const columns = useColumns();
  const key = columns[0]?.key ?? ZONE;
  const nodes = useRun((run) => run.nodes);
  const homeless = ({ node, zones }: VolumeView) =>
    node === null ? key !== ZONE || zones.length === 0 : !nodes.has(node);
  return (
    <div className={styles.scroller} data-scroller>
      <div className={styles.everywhere}>
        <Trouble />
        <OpenPlans columnKey={key} />
      </div>
      {columns.length === 0 ? (
        <NoNodes />
      ) : (
        <div className={styles.columns}>
          {columns.map((column, index) => (
            <ColumnWell key={columnPlace(column.value)} column={column} index={index} />
          ))}
        </div>
      )}
      <Volumes where={homeless} />
    </div>
  );
}

import { GripVertical } from 'lucide-react';
import { memo } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { NodeView } from '../../core/simulation/view/types.ts';
import { Badge } from '../kit/text.tsx';
import { useAudit } from '../state/audit.ts';
import { useRun } from '../state/run.ts';
import { select, useView } from '../state/view.ts';
import { plural } from '../wording/amounts.ts';
import styles from './cards.module.css';
import { HANDLE, useLifted, usePlace } from './drag/dragState.ts';
import { VerdictMark } from './drag/VerdictMark.tsx';
import { usePointed } from './guide.ts';
import { Meter } from './Meter.tsx';
import { isRemarkable, nodeRemarks, podRemarks } from './nodeRemarks.ts';
import { nodePlace } from './places.ts';
import { PodChip, PodPromise } from './PodChip.tsx';
import { Remarks } from './Remark.tsx';
import { useSelected } from './selecting.ts';
import { verbsOnRightClick } from './verbs/openVerbs.ts';
import { VerbsButton } from './verbs/VerbsButton.tsx';
import { Volumes } from './Volumes.tsx';

interface NodeCardProps {
  node: NodeView;
  /** The columns are zones, so there is somewhere to drag it. */
  movable: boolean;
  /** Its pods are counted, not drawn. */
  closed?: boolean;
}

function Pods({ node: { name, pods: keys, podCount } }: { node: NodeView }) {
  const promised = useRun(
    useShallow(({ pending, pods }) => pending.filter((key) => pods.get(key)?.nominatedNode === name)),
  );
  return (
    <div className={styles.pods}>
      {keys.map((key, index) => (
        <PodChip key={key} podKey={key} first={index === 0} />
      ))}
      {promised.map((key) => (
        <PodPromise key={key} podKey={key} />
      ))}
      {/* In a large cluster the pods come a moment after their node, and their room is kept for them. */}
      {Array.from({ length: podCount.requested - keys.length }, (_, index) => (
        <span key={index} className={styles.placeholder} />
      ))}
      {podCount.requested + promised.length === 0 && <span className={styles.nothing}>No pods</span>}
    </div>
  );
}

function NodeRemarks({ node }: { node: NodeView }) {
  const remarkable = useRun(
    useShallow(({ pods }) => node.pods.flatMap((key) => pods.get(key) ?? []).filter((pod) => isRemarkable(pod, node))),
  );
  const answersHidden = useView((view) => view.answersHidden);
  return <Remarks remarks={[...nodeRemarks(node, !answersHidden), ...podRemarks(remarkable)]} />;
}

export const NodeCard = memo(function NodeCard({ node, movable, closed }: NodeCardProps) {
  const { name } = node;
  const place = nodePlace(name);
  const selected = useSelected(`Node/${name}`);
  const subject = { kind: 'node', id: name } as const;
  return (
    <div
      className={styles.node}
      role="group"
      aria-label={`Node ${name}`}
      data-node={name}
      data-selected={selected || undefined}
      data-down={node.silent || node.condition !== 'Ready' || undefined}
      data-cordoned={node.cordoned || undefined}
      data-lifted={useLifted('node', name)}
      data-pointed={usePointed('node', name)}
      data-flagged={useAudit(({ flagged }) => flagged.get(name))}
      {...usePlace(place)}
      onClick={({ target }) => (target as Element).closest('button') ?? select(`Node/${name}`)}
      onContextMenu={verbsOnRightClick(subject)}
    >
      <div className={styles.header}>
        <button
          type="button"
          className={styles.name}
          title={name}
          aria-pressed={selected}
          {...(movable && HANDLE)}
          onClick={() => select(`Node/${name}`)}
        >
          {movable && <GripVertical aria-hidden />}
          <span>{name}</span>
          {node.spot && <Badge>spot</Badge>}
        </button>
        <VerbsButton subject={subject} name={name} />
      </div>
      {closed ? (
        <p className={styles.tally}>
          {plural(node.podCount.requested, 'pod')}
          {node.matching !== node.podCount.requested && `, ${node.matching} matching`}
        </p>
      ) : (
        <Pods node={node} />
      )}
      <Volumes where={(volume) => volume.node === name} />
      <div className={styles.meters}>
        <Meter resource="cpu" fill={node.cpu} />
        <Meter resource="memory" fill={node.memory} />
        <VerdictMark place={place} className={styles.verdict} />
      </div>
      <NodeRemarks node={node} />
    </div>
  );
});

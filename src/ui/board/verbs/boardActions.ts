import { isInterruptible } from '../../../core/kube/capacityType.ts';
import { ZONE } from '../../../core/kube/labels.ts';
import type { Action } from '../../../core/kube/scenario.ts';
import { selectorOf } from '../../../core/kube/selector.ts';
import { formatSpan, MINUTE, type Millis } from '../../../core/kube/time.ts';
import type { NodeView } from '../../../core/simulation/view/types.ts';
import { edit } from '../../state/edits.ts';
import { noticeOfChange } from '../../state/notices.ts';
import { usePlayback } from '../../state/playback.ts';
import { lengthening } from '../../state/runLength.ts';

/** Something to do at the playhead, with what to tell the user afterwards. */
export interface BoardAction {
  readonly action: Exclude<Action, { type: 'apply' }>;
  readonly notice: string;
  /** Its effects take simulated time to show. */
  readonly unfolds?: boolean;
  /** About how long it takes to be over. */
  readonly lasts?: Millis;
}

/** Long enough to see backoffs and evictions, and short enough to see the recovery. */
const FAULT_LASTS = 20 * MINUTE;
export const FAULT_SPAN = formatSpan(FAULT_LASTS);

export const stockout = (zone: string): BoardAction => ({
  action: { type: 'cloudFault', fault: { kind: 'stockout', zone, lasts: FAULT_LASTS } },
  notice: `${zone} is sold out for ${FAULT_SPAN}. Its nodes run on, but new ones fail to launch.`,
  lasts: FAULT_LASTS,
});

const outage = (zone: string | null, node: string | null): BoardAction => ({
  action: { type: 'outage', zone, node, lasts: FAULT_LASTS, launches: 'stockout' },
  notice: `${zone ?? node} is down for ${FAULT_SPAN}. The control plane has yet to notice.`,
  lasts: FAULT_LASTS,
  unfolds: true,
});
export const zoneOutage = (zone: string): BoardAction => outage(zone, null);
export const nodeOutage = (node: string): BoardAction => outage(null, node);

export const cordon = (node: string): BoardAction => ({
  action: { type: 'cordon', node },
  notice: `${node} is cordoned. It keeps its pods and takes no new ones.`,
});

export const uncordon = (node: string): BoardAction => ({
  action: { type: 'uncordon', node },
  notice: `${node} takes pods again. Running pods do not move back to it.`,
});

export const drain = (node: string): BoardAction => ({
  action: { type: 'drain', node },
  notice: `${node} is draining, as fast as disruption budgets allow.`,
  lasts: MINUTE,
  unfolds: true,
});

export const drainZone = (zone: string): BoardAction => ({
  action: { type: 'drain', selector: selectorOf([{ key: ZONE, operator: 'In', values: [zone] }]) },
  notice: `The nodes of ${zone} are cordoned, and drain one after another.`,
  unfolds: true,
});

export const reclaim = (node: string): BoardAction => ({
  action: { type: 'interrupt', node },
  notice: `${node} has had its spot notice. The cloud takes it back in 2 min.`,
  lasts: 2 * MINUTE,
  unfolds: true,
});

/** A node that does not say how it is bought may be treated as spot. */
export const isReclaimable = ({ labels }: NodeView): boolean => isInterruptible(labels);

export const removeNode = (node: string): BoardAction => ({
  action: { type: 'delete', object: `Node/${node}` },
  notice: `${node} is removed, with its pods.`,
});

export const deletePod = (key: string, name: string): BoardAction => ({
  action: { type: 'delete', object: `Pod/${key}` },
  notice: `${name} is deleted.`,
});

export async function perform({ action, notice, unfolds, lasts = 0 }: BoardAction): Promise<void> {
  const { time } = usePlayback.getState();
  if (!(await edit({ type: 'act', action }))) return;
  const tell = noticeOfChange();
  const play = () => usePlayback.setState({ playing: true });
  const lengthen = lengthening(time + lasts, unfolds ? play : undefined);
  if (lengthen) return tell(`${notice} The run ends before it is over.`, { action: lengthen });
  tell(notice, unfolds && !usePlayback.getState().playing ? { action: { label: 'Play', run: play } } : {});
}

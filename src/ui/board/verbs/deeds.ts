import { CAPACITY_TYPE } from '../../../core/kube/labels.ts';
import type { Action } from '../../../core/kube/scenario.ts';
import { formatSpan, MINUTE } from '../../../core/kube/time.ts';
import type { NodeView } from '../../../core/simulation/view/types.ts';
import { edit } from '../../state/edits.ts';
import { notify } from '../../state/notices.ts';
import { usePlayback } from '../../state/playback.ts';

/** Something to do at the playhead, with what to tell the user afterwards. */
export interface Deed {
  readonly action: Exclude<Action, { type: 'apply' }>;
  readonly told: string;
  /** Its effects take simulated time to show. */
  readonly unfolds?: boolean;
}

/** Long enough to see backoffs and evictions, and short enough to see the recovery. */
const FAULT_LASTS = 20 * MINUTE;
export const FAULT_SPAN = formatSpan(FAULT_LASTS);

export const stockout = (zone: string): Deed => ({
  action: { type: 'cloudFault', fault: { kind: 'stockout', zone, lasts: FAULT_LASTS } },
  told: `${zone} is sold out for ${FAULT_SPAN}. Its nodes run on, but new ones fail to launch.`,
});

export const zoneOutage = (zone: string): Deed => ({
  action: { type: 'outage', zone, node: null, lasts: FAULT_LASTS, launches: 'stockout' },
  told: `${zone} is down for ${FAULT_SPAN}. The control plane has yet to notice.`,
  unfolds: true,
});

export const nodeOutage = (node: string): Deed => ({
  action: { type: 'outage', zone: null, node, lasts: FAULT_LASTS, launches: 'stockout' },
  told: `${node} is down for ${FAULT_SPAN}. The control plane has yet to notice.`,
  unfolds: true,
});

export const cordon = (node: string): Deed => ({
  action: { type: 'cordon', node },
  told: `${node} is cordoned. It keeps its pods and takes no new ones.`,
});

export const uncordon = (node: string): Deed => ({
  action: { type: 'uncordon', node },
  told: `${node} takes pods again. Running pods do not move back to it.`,
});

export const drain = (node: string): Deed => ({
  action: { type: 'drain', node },
  told: `${node} is draining, as fast as disruption budgets allow.`,
  unfolds: true,
});

export const reclaim = (node: string): Deed => ({
  action: { type: 'interrupt', node },
  told: `${node} has had its spot notice. The cloud takes it back in 2 min.`,
  unfolds: true,
});

/** A node that does not say how it is bought may be treated as spot. */
export const isReclaimable = ({ labels }: NodeView): boolean => (labels.get(CAPACITY_TYPE) ?? 'spot') === 'spot';

export const removeNode = (node: string): Deed => ({
  action: { type: 'delete', object: `Node/${node}` },
  told: `${node} is removed, with its pods.`,
});

export const deletePod = (key: string, name: string): Deed => ({
  action: { type: 'delete', object: `Pod/${key}` },
  told: `${name} is deleted.`,
});

export async function perform({ action, told, unfolds }: Deed): Promise<void> {
  if (!(await edit({ type: 'act', action }))) return;
  const waits = unfolds && !usePlayback.getState().playing;
  notify(told, waits ? { action: { label: 'Play', run: () => usePlayback.setState({ playing: true }) } } : {});
}

import { CircleX, ClipboardList, LoaderCircle, TimerReset } from 'lucide-react';
import type { PendingInstance } from '../../core/cloud/simulatedCloud.ts';
import type { PlannedNode } from '../../core/karpenter/karpenter.ts';
import { groupBy } from '../../core/kube/groupBy.ts';
import { CAPACITY_TYPE, INSTANCE_TYPE } from '../../core/kube/labels.ts';
import type { Ref } from '../../core/kube/meta.ts';
import type { Millis } from '../../core/kube/time.ts';
import type { GroupView } from '../../core/simulation/view/types.ts';
import { usePlayback } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { select } from '../state/view.ts';
import { percent, plural } from '../wording/amounts.ts';
import { FAULT_NAMES } from '../wording/faults.ts';
import styles from './cards.module.css';
import { groupValues, plannedValue, valueOf, type Column } from './columnModel.ts';
import { Remarks, type Remark } from './Remark.tsx';
import { useSelected } from './selecting.ts';

/** Capacity that is not a node: planned, booting, failed or held back. */
interface Ghost {
  readonly name: string;
  readonly owner: Ref;
  readonly detail?: string;
  readonly remark: Remark;
  readonly wait?: { readonly from: Millis; readonly until: Millis };
}

const MOST_GHOSTS = 12;

const booting = (until: Millis): Remark => ({
  icon: LoaderCircle,
  tone: 'accent',
  text: 'Booting',
  lead: 'Ready in',
  until,
});

function instanceGhost({ name, group, fault, requestedAt, readyAt }: PendingInstance): Ghost {
  const owner = `NodeGroup/${group}`;
  if (!fault) return { name, owner, remark: booting(readyAt), wait: { from: requestedAt, until: readyAt } };
  const text =
    fault === 'neverRegisters' ? 'Launched, but never joins' : `Launch failed: ${FAULT_NAMES[fault].toLowerCase()}`;
  return { name, owner, remark: { icon: CircleX, tone: 'bad', text } };
}

const oneOf = (names: readonly string[], noun: string): string =>
  names.length > 3 || names.length === 0 ? plural(names.length, noun) : names.join(' or ');

function plannedGhost({ name, pool, zones, instanceTypes, pods, launched }: PlannedNode): Ghost {
  const owner = `NodePool/${pool}`;
  const purpose = pods.length > 0 ? `for ${plural(pods.length, 'pod')}` : 'as a replacement';
  const open = `${oneOf(instanceTypes, 'type')} in ${oneOf(zones, 'zone')}`;
  if (!launched)
    return { name, owner, detail: open, remark: { icon: ClipboardList, tone: 'plain', text: `Planned ${purpose}` } };
  const { labels, at, readyAt } = launched;
  const chosen = `${labels.get(INSTANCE_TYPE) ?? ''} ${labels.get(CAPACITY_TYPE) ?? ''}`;
  const detail = `${chosen}, ${purpose}. Its plan allowed ${open}.`;
  return { name, owner, detail, remark: booting(readyAt), wait: { from: at, until: readyAt } };
}

function backoffGhosts({ name, backoff }: GroupView): Ghost[] {
  if (!backoff) return [];
  const { failures, errorCode, until } = backoff;
  return [
    {
      name,
      owner: `NodeGroup/${name}`,
      detail: `Scale-up failed ${failures === 1 ? 'once' : `${failures} times`}: ${errorCode}`,
      remark: { icon: TimerReset, tone: 'warn', text: 'Backed off', lead: 'next try in', until },
      wait: backoff,
    },
  ];
}

function Progress({ from, until }: { from: Millis; until: Millis }) {
  const width = usePlayback(({ time }) => percent(Math.min(1, Math.max(0, (time - from) / (until - from || 1)))));
  return <span className={styles.progress} style={{ width }} />;
}

function GhostCard({ ghost: { name, owner, detail, remark, wait } }: { ghost: Ghost }) {
  const selected = useSelected(owner);
  return (
    <div className={styles.ghost} data-ghost={name} data-tone={remark.tone} data-selected={selected || undefined}>
      <button type="button" className={styles.name} aria-pressed={selected} onClick={() => select(owner)}>
        <span>{name}</span>
      </button>
      {detail && <p className={styles.tally}>{detail}</p>}
      <Remarks remarks={[remark]} />
      {wait && <Progress from={wait.from} until={wait.until} />}
    </div>
  );
}

function GhostCards({ ghosts }: { ghosts: readonly Ghost[] }) {
  return (
    <>
      {ghosts.slice(0, MOST_GHOSTS).map((ghost) => (
        <GhostCard key={`${ghost.owner}/${ghost.name}`} ghost={ghost} />
      ))}
      {ghosts.length > MOST_GHOSTS && <p className={styles.tally}>and {ghosts.length - MOST_GHOSTS} more on the way</p>}
    </>
  );
}

function useGhosts({ key, value }: Column): Ghost[] {
  const instances = useRun((run) => run.booting);
  const planned = useRun((run) => run.planned);
  const groups = useRun((run) => run.groups);
  return [
    ...groups.filter((group) => groupValues(group, key).includes(value)).flatMap(backoffGhosts),
    ...instances.filter(({ labels }) => valueOf(labels, key) === value).map(instanceGhost),
    ...planned
      .filter((plan) => (plan.launched ?? value) !== null && plannedValue(plan, key) === value)
      .map(plannedGhost),
  ];
}

export const ColumnGhosts = ({ column }: { column: Column }) => <GhostCards ghosts={useGhosts(column)} />;

/** Karpenter's plans that no column can claim yet. */
export function OpenPlans({ columnKey }: { columnKey: string }) {
  const planned = useRun((run) => run.planned);
  const open = planned.filter((plan) => !plan.launched && plannedValue(plan, columnKey) === null);
  return <GhostCards ghosts={open.map(plannedGhost)} />;
}

/** For a large cluster: one line for each kind of wait, with the first one's deadline. */
export function GhostSummary({ column }: { column: Column }) {
  const kinds = groupBy(useGhosts(column), ({ remark }) => remark.text);
  const remarks = Array.from(kinds.values(), ([{ remark, name }, ...rest]) => ({
    ...remark,
    text: `${remark.text}: ${name}${rest.length > 0 ? ` and ${rest.length} more` : ''}`,
  }));
  return <Remarks remarks={remarks} />;
}

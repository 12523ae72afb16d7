import { zoneOf } from '../../../core/kube/labels.ts';
import type { Landing } from '../../../core/simulation/queries/drag.ts';
import { ask } from '../../state/query.ts';
import { useRun } from '../../state/run.ts';
import { Interrupted } from '../../state/workerClient.ts';
import { longCause, shortCause } from '../../wording/causes.ts';
import { columnsNow, zoneOfColumn } from '../columnModel.ts';
import { columnPlace, nodePlace, placeName, TRAY, type PlaceId } from '../places.ts';
import { isReclaimable, type BoardAction } from '../verbs/boardActions.ts';
import { FAULTS, type Fault } from './faults.ts';
import { nameOf, type DragItem, type DropVerdict, type Verdicts } from './dragState.ts';

const verdict = (
  tone: DropVerdict['tone'],
  short: string,
  long: string,
  effect: BoardAction | null = null,
): DropVerdict => ({
  tone,
  short,
  explain: () => long,
  effect,
});

function landingVerdict(pod: string, name: string, { node, causes, blocked }: Landing, best: boolean): DropVerdict {
  const effect: BoardAction = { action: { type: 'movePod', pod, node }, notice: `Moved ${name} to ${node}.` };
  const [cause] = causes;
  if (!cause) return verdict('good', best ? 'Best fit' : 'Fits', `${name} fits on ${node}.`, effect);
  const short = causes.length > 1 ? `breaks ${causes.length} rules` : shortCause(cause);
  const why = () => causes.map(longCause).join(' ');
  if (blocked) return { tone: 'bad', short, explain: () => `${name} cannot run on ${node}. ${why()}`, effect: null };
  return { tone: 'warn', short, explain: () => `${why()} A drop puts it there anyway.`, effect };
}

async function judgePod(key: string): Promise<Verdicts> {
  const { fixed, landings } = await ask('podLandings', { pod: key });
  const name = nameOf({ kind: 'pod', id: key });
  const home = useRun.getState().pods.get(key)?.node ?? null;
  const columns = columnsNow();
  if (fixed) {
    const places = columns.flatMap(({ value, nodes }) => [
      columnPlace(value),
      ...nodes.map((node) => nodePlace(node.name)),
    ]);
    return new Map([TRAY, ...places].map((place) => [place, verdict('bad', 'Cannot move', fixed)]));
  }
  const stays = verdict('plain', 'Here now', `${name} stays on ${home}.`);
  const columnOf = new Map(columns.flatMap(({ value, nodes }) => nodes.map((node) => [node.name, columnPlace(value)])));
  const verdicts = new Map<PlaceId, DropVerdict>();
  landings.forEach((landing, rank) => {
    const judged = landing.node === home ? stays : landingVerdict(key, name, landing, rank === 0);
    verdicts.set(nodePlace(landing.node), judged);
    const column = columnOf.get(landing.node);
    if (column && !verdicts.has(column)) verdicts.set(column, judged);
  });
  for (const place of columns.map(({ value }) => columnPlace(value)))
    if (!verdicts.has(place))
      verdicts.set(place, verdict('bad', 'No nodes', `${placeName(place)} has no node for ${name} to run on.`));
  return verdicts.set(
    TRAY,
    home === null
      ? verdict('plain', 'Here now', `${name} goes on waiting.`)
      : verdict('good', 'Drop here to schedule it afresh', `The scheduler places ${name} again.`, reschedule(key)),
  );
}

const reschedule = (pod: string): BoardAction => ({
  action: { type: 'movePod', pod, node: null },
  notice: `Sent ${nameOf({ kind: 'pod', id: pod })} back to the scheduler.`,
});

/** By zone, whatever the columns are. */
async function judgeNode(node: string): Promise<Verdicts> {
  const { zones, nodes } = useRun.getState();
  const labels = nodes.get(node)?.labels;
  const cargo = nodes.get(node)?.podCount.requested ? ' with its pods' : '';
  const anchors = await ask('nodeAnchors', { node, zones });
  const judged = (zone: string, anchor: string | null | undefined): DropVerdict => {
    if (labels && zone === zoneOf(labels)) return verdict('plain', 'Here now', `${node} stays in ${zone}.`);
    if (anchor) return verdict('bad', 'Volume stays', anchor);
    return verdict('good', 'Move here', `${node} moves to ${zone}${cargo}.`, {
      action: { type: 'moveNode', node, zone },
      notice: `Moved ${node} to ${zone}${cargo}. This is a what-if: real nodes cannot move.`,
    });
  };
  return new Map(zones.map((zone, index) => [columnPlace(zone), judged(zone, anchors[index])]));
}

function judgeFault(fault: Fault): Verdicts {
  const { label, zone: onZone, node: onNode } = FAULTS[fault];
  const strikes = (effect: BoardAction) => verdict('good', `${label} here`, effect.notice, effect);
  const verdicts = new Map<PlaceId, DropVerdict>();
  for (const column of columnsNow()) {
    const zone = zoneOfColumn(column);
    if (onZone && zone !== null) verdicts.set(columnPlace(zone), strikes(onZone(zone)));
    for (const node of column.nodes) {
      const nodeZone = zoneOf(node.labels);
      if (fault === 'reclaim' && !isReclaimable(node))
        verdicts.set(
          nodePlace(node.name),
          verdict('bad', 'Not spot', `The cloud only takes spot nodes back, and ${node.name} is not one.`),
        );
      else if (onNode) verdicts.set(nodePlace(node.name), strikes(onNode(node.name)));
      else if (zone === null && nodeZone !== undefined) verdicts.set(nodePlace(node.name), strikes(onZone(nodeZone)));
    }
  }
  return verdicts;
}

/** What would happen in each place that takes the item. A pod's nodes come best first. */
export async function judge(item: DragItem): Promise<Verdicts> {
  if (item.kind === 'fault') return judgeFault(item.id);
  return (item.kind === 'pod' ? judgePod(item.id) : judgeNode(item.id)).catch((error: unknown) => {
    // A run that has stopped answers nothing, and then no place takes the item.
    if (!(error instanceof Interrupted) && !useRun.getState().failure) reportError(error);
    return new Map();
  });
}

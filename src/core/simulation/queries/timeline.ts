import type { Ref } from '../../kube/meta.ts';
import type { Millis } from '../../kube/time.ts';
import { domainSeries } from '../history/domainSeries.ts';
import { eventLog, type LogRequest } from '../history/eventLog.ts';
import type { History } from '../history/history.ts';
import { groupLanes, nodeLanes, offeringLanes } from '../history/lanes.ts';
import type { QueryContext } from './context.ts';

/** Questions about the whole run also have its history. */
export interface TimelineContext extends QueryContext {
  readonly history: History;
}

const NODE_LANES_SHOWN = 60;
const DOMAINS_SHOWN = 12;

export const timelineQueries = {
  domainSeries(
    { history }: TimelineContext,
    { workload, key, byRevision }: { workload: Ref; key: string; byRevision: boolean },
  ) {
    const all = domainSeries(history.record.placements.get(workload) ?? [], key, byRevision);
    const series = all.filter(({ domain }, index) => index < DOMAINS_SHOWN || domain === null);
    return { series, omitted: all.length - series.length };
  },

  backoffLanes({ history: { record, scenario } }: TimelineContext) {
    const groups = scenario.objects
      .filter(({ kind }) => kind === 'NodeGroup' || kind === 'NodePool')
      .map(({ name }) => name);
    return { groups: groupLanes(record.notes, groups), offerings: offeringLanes(record.notes) };
  },

  /** `first` is listed even when there are too many lanes to list all. */
  nodeLanes({ history }: TimelineContext, { first }: { first: string | null }) {
    const all = nodeLanes(history.record.notes, history.surveyedUntil);
    const lanes = all.filter(({ name }, index) => index < NODE_LANES_SHOWN || name === first);
    return { lanes, omitted: all.length - lanes.length };
  },

  sizeSeries: ({ history }: TimelineContext) => history.record.sizes,

  eventLog: ({ history, simulation }: TimelineContext, request: LogRequest) =>
    eventLog(history.record, simulation.cluster.now, request),

  /** Why each skipped event was, by its place in the text. */
  skippedEvents: ({ history }: TimelineContext) =>
    new Map(history.record.notes.flatMap((note) => (note.type === 'skipped' ? [[note.index, note.why] as const] : []))),

  /** The next or previous time at which something happens; the end or the start if nothing does. */
  neighbouringStop({ history }: TimelineContext, { from, direction }: { from: Millis; direction: 1 | -1 }): Millis {
    const { stops } = history.record;
    if (direction < 0) return stops.findLast(({ time }) => time < from)?.time ?? 0;
    while ((stops.at(-1)?.time ?? 0) <= from && history.advance());
    return stops.find(({ time }) => time > from)?.time ?? history.scenario.settings.duration;
  },
};

import type { Scenario } from '../core/kube/scenario.ts';
import type { Millis } from '../core/kube/time.ts';
import type { Loaded, Refused } from '../core/scenario/loadResult.ts';
import type { QueryName } from './queries.ts';
import { timelineQueries } from '../core/simulation/queries/timeline.ts';
import { FrameStream } from '../core/simulation/view/frameStream.ts';
import type { Focus, Frame } from '../core/simulation/view/types.ts';
import type { Session } from './session.ts';

/** A scenario without its objects, which can be many and stay in the worker. */
export interface ScenarioInfo extends Omit<Scenario, 'objects'> {
  /** When it first has a DeschedulerPolicy, if ever. */
  readonly deschedulerFrom: Millis | null;
}

function deschedulerFrom({ objects, events }: Scenario): Millis | null {
  if (objects.some(({ kind }) => kind === 'DeschedulerPolicy')) return 0;
  return events.find(({ action }) => action.type === 'apply' && action.object.kind === 'DeschedulerPolicy')?.at ?? null;
}

export type Opened = (Omit<Loaded, 'scenario'> & { readonly scenario: ScenarioInfo }) | Refused;

export interface RecordingProgress {
  readonly until: Millis;
  readonly done: boolean;
  /** When the record filled up, so that the charts and the log end. */
  readonly recordEndsAt: Millis | null;
  /** The most nodes at any one time, once it is done. */
  readonly peakNodes?: number;
}

/** Short enough that a frame or a drag never waits noticeably behind the recording. */
const RECORDING_SLICE_MS = 15;
const WARNINGS_SENT = 500;

export function runApi(session: Session) {
  const frames = new FrameStream();
  return {
    /** `fresh` for another document, as against an edit of this one. */
    open(text: string, fresh: boolean): Opened {
      const result = session.open(text);
      if (!result.ok) return result;
      if (fresh) frames.forgetLooks();
      const { objects: _, ...scenario } = result.scenario;
      return {
        ...result,
        warnings: result.warnings.slice(0, WARNINGS_SENT),
        scenario: { ...scenario, deschedulerFrom: deschedulerFrom(result.scenario) },
      };
    },

    frame: (time: Millis, focus: Focus): Frame => frames.next(session.contextAt(time).simulation, focus),

    recordMore(): RecordingProgress {
      const { history } = session.current;
      const deadline = performance.now() + RECORDING_SLICE_MS;
      let done = false;
      while (!done && performance.now() < deadline) done = !history.advance();
      const { fullAt, sizes } = history.record;
      const peakNodes = done ? sizes.reduce((most, { nodes }) => Math.max(most, nodes), 0) : undefined;
      return { until: history.recordedUntil, done, recordEndsAt: fullAt, peakNodes };
    },

    async query(name: QueryName, args: unknown, time: Millis): Promise<unknown> {
      // The charts are on the first screen; explanations wait for a selection.
      const table: Partial<Record<QueryName, unknown>> =
        name in timelineQueries ? timelineQueries : (await import('./queries.ts')).queries;
      return (table[name] as (context: unknown, args: unknown) => unknown)(session.contextAt(time), args);
    },
  };
}

import type { LoggedEvent } from '../../cluster/journal.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import type { Millis } from '../../kube/time.ts';
import type { RunRecord } from './runRecord.ts';

export interface LogRequest {
  /** The selection: a pod, node, workload, group or pool. Null for everything. */
  readonly about: Ref | null;
  /** Adds the calls that change something in the cloud. */
  readonly cloudCalls: boolean;
  readonly limit: number;
}

/** A name as a whole word of a message, so that `n1` is not found in `n10`. */
const mentions = (message: string, name: string) =>
  message.includes(name) && message.split(/[^\w.-]+|\.(?:\s|$)/).includes(name);

function concerns(record: RunRecord, about: Ref | null): (event: LoggedEvent) => boolean {
  if (about === null) return () => true;
  const { name } = parseRef(about);
  return ({ object, message }) =>
    object === about || record.workloadOfPod.get(object) === about || mentions(message, name);
}

function cloudCalls({ notes }: RunRecord): LoggedEvent[] {
  return notes.flatMap((note) =>
    note.type === 'cloudCall'
      ? {
          time: note.time,
          source: 'cloud',
          reason: note.call,
          object: `NodeGroup/${note.group}`,
          message: note.error ? `${note.detail}: refused: ${note.error}` : note.detail,
        }
      : [],
  );
}

function newest(
  events: readonly LoggedEvent[],
  time: Millis,
  wanted: (event: LoggedEvent) => boolean,
  limit: number,
): LoggedEvent[] {
  const found: LoggedEvent[] = [];
  for (let index = events.length - 1; index >= 0 && found.length < limit; index--) {
    const event = events[index] as LoggedEvent;
    if (event.time <= time && wanted(event)) found.push(event);
  }
  return found;
}

/** The newest events up to `time`, newest first. */
export function eventLog(record: RunRecord, time: Millis, request: LogRequest): LoggedEvent[] {
  const wanted = concerns(record, request.about);
  const sources = request.cloudCalls ? [record.events, cloudCalls(record)] : [record.events];
  return sources
    .flatMap((events) => newest(events, time, wanted, request.limit))
    .sort((a, b) => b.time - a.time)
    .slice(0, request.limit);
}

import { formatDuration, parseDuration, type Millis } from '../../kube/time.ts';
import { EditRefused } from './edit.ts';
import { addObject, findObject, updateObject } from './objects.ts';
import { listAt, textAt, withValue, type Written } from '../../kube/written.ts';

export const SETTINGS = 'Scenario';
const EVENTS = ['spec', 'events'];

/** Adds a Scenario document if there is none. */
export function updateSettings(text: string, change: (scenario: Written) => Written): string {
  if (findObject(text, SETTINGS)) return updateObject(text, SETTINGS, change);
  const blank = { apiVersion: 'skewlab/v1', kind: 'Scenario', metadata: { name: 'scenario' } };
  const scenario = change(blank);
  return scenario === blank ? text : addObject(text, scenario);
}

export const eventsOf = (text: string) => listAt(findObject(text, SETTINGS), EVENTS) as readonly Written[];

export const timeOf = (event: Written): Millis => parseDuration(textAt(event, ['at'])) ?? 0;

export function updateEvents(text: string, change: (events: readonly Written[]) => readonly Written[]): string {
  return updateSettings(text, (scenario) => {
    const events = change(listAt(scenario, EVENTS) as readonly Written[]);
    return withValue(scenario, EVENTS, events.length > 0 ? events : undefined);
  });
}

/** In order of time, and last of its instant. */
export const addEvent = (text: string, event: Written): string =>
  updateEvents(text, (events) =>
    events.toSpliced(events.findLastIndex((other) => timeOf(other) <= timeOf(event)) + 1, 0, event),
  );

/** Null removes it. */
export function updateEvent(text: string, index: number, change: (event: Written) => Written | null): string {
  return updateEvents(text, (events) => {
    const event = events[index];
    if (!event) throw new EditRefused('That event is not written in the text.');
    const result = change(event);
    return result ? events.with(index, result) : events.toSpliced(index, 1);
  });
}

export const moveEvent = (text: string, index: number, at: Millis): string =>
  updateEvent(text, index, (event) => ({ ...event, at: formatDuration(at) }));

import type { Journal, LoggedEvent, Note } from '../cluster/journal.ts';
import { BOUNDS, type Expectation } from '../kube/expectation.ts';
import type { Scenario } from '../kube/scenario.ts';
import { formatClock, formatDuration, SECOND, type Millis } from '../kube/time.ts';
import type { Simulation } from '../simulation/simulation.ts';
import { whyAbsent } from './expectedPods.ts';
import { measureBound, type Measurement } from './measureBound.ts';
import { MissedEvents } from './missedEvents.ts';
import { Operations } from './operations.ts';
import type { PodStatusCounts } from './podStatusCounts.ts';

/** The first moment at which an expectation failed. */
export interface Breach extends Pick<Measurement, 'actual' | 'found'> {
  readonly time: Millis;
}

/** The present state of a run, which lasts from `since` until just before `next`. */
interface Moment {
  readonly simulation: Simulation;
  readonly podCounts: PodStatusCounts;
  readonly since: Millis;
  readonly next: Millis;
}

/** Is shown each moment of a run until it finds a breach. */
interface Judge {
  observe(moment: Moment): Breach | null;
  hear?(event: LoggedEvent): void;
}

/** Costs are sums of decimal prices. */
const ROUNDING = 1e-9;

const startOf = ({ when, from }: Expectation, end: Millis): Millis =>
  when === 'always' ? (from ?? 0) : when === 'end' ? end : when;

function boundJudge(expectation: Expectation, end: Millis): Judge {
  const { when, from, bound, value, workload, selector } = expectation;
  const first = startOf(expectation, end);
  const isFloor = bound.endsWith('AtLeast');
  // An empty input, as from a chart that failed to render, has nothing Pending either.
  let lacksPods = BOUNDS[bound] === 'pods' && !workload && !selector;
  let hasHeld = false;
  return {
    observe({ simulation, podCounts, since, next }) {
      lacksPods &&= simulation.cluster.pods.size === 0;
      if (lacksPods && next > end) return { time: end, actual: null, found: 'there has never been a pod to count' };
      if (next <= first || (when !== 'always' && since > first)) return null;
      const { actual, found, isEarly } = measureBound(simulation, podCounts, expectation);
      const holds = actual !== null && (isFloor ? actual >= value : actual <= value + ROUNDING);
      hasHeld ||= holds;
      if (holds || (when === 'always' && isEarly && hasHeld)) return null;
      // Pods take time to start, so a floor that is to hold always gets until it first does.
      const isWarmingUp = when === 'always' && !hasHeld && (isEarly || (from === null && isFloor));
      if (isWarmingUp) return next <= end ? null : { time: end, actual, found };
      return { time: Math.max(since, first), actual, found };
    },
  };
}

function finishJudge(expectation: Expectation, end: Millis): Judge {
  const operations = new Operations(expectation);
  const by = startOf(expectation, end);
  return {
    hear: (event) => operations.hear(event),
    observe({ simulation, since, next }) {
      if (since > by) return null;
      operations.observe(simulation);
      for (const [name, began] of operations.unfinished) {
        const time = Math.min(by, began + expectation.value);
        if (time < next)
          return { time, actual: null, found: `${name} is unfinished after ${formatDuration(time - began)}` };
      }
      const found = by < next && (whyAbsent(simulation.cluster, expectation) ?? operations.whyNone);
      return found ? { time: by, actual: null, found } : null;
    },
  };
}

/** A shortfall only grows, so what holds at the end has held always. */
function shortfallJudge({ bound, value, workload, when }: Expectation, end: Millis): Judge {
  const time = typeof when === 'number' ? when : end;
  return {
    observe({ simulation, since, next }) {
      if (since > time || next <= time) return null;
      const shortfall = simulation.actors.shortfall?.ofWorkload(workload ?? '', time);
      if (!shortfall)
        return {
          time,
          actual: null,
          found: `${workload} has no load, or it is not known what one of its pods can serve`,
        };
      const percent = Number((100 * shortfall.worst).toFixed(1));
      if (bound === 'shortfallAtMost')
        return 100 * shortfall.worst <= value + ROUNDING
          ? null
          : { time, actual: percent, found: `it has reached ${percent}%` };
      const found = `it has been short for ${formatDuration(Math.ceil(shortfall.time / SECOND) * SECOND)}`;
      return shortfall.time <= value ? null : { time, actual: shortfall.time / SECOND, found };
    },
  };
}

function judgeOf(expectation: Expectation, end: Millis): Judge {
  const first = startOf(expectation, end);
  if (first > end)
    return { observe: () => ({ time: end, actual: null, found: `the run ends, before ${formatClock(first)}` }) };
  if (BOUNDS[expectation.bound] === 'load') return shortfallJudge(expectation, end);
  return (expectation.bound.endsWith('Finishes') ? finishJudge : boundJudge)(expectation, end);
}

/** Follows a scenario's expectations through one run, whose journal it must be. */
export class ExpectationWatch implements Journal {
  /** One for each expectation; null while it holds. */
  readonly breaches: (Breach | null)[];
  readonly missedEvents: MissedEvents;
  readonly #judges: readonly Judge[];

  constructor({ expectations, events, settings: { duration } }: Scenario) {
    this.breaches = expectations.map(() => null);
    this.missedEvents = new MissedEvents(events);
    this.#judges = expectations.map((expectation) => judgeOf(expectation, duration));
  }

  event(event: LoggedEvent): void {
    for (const judge of this.#judges) judge.hear?.(event);
  }

  note(time: Millis, note: Note): void {
    this.missedEvents.hear(time, note);
  }

  observe(moment: Moment): void {
    this.missedEvents.observe(moment.simulation);
    this.#judges.forEach((judge, index) => (this.breaches[index] ??= judge.observe(moment)));
  }
}

import type { CloudProvider } from '../../core/cloud/cloudProvider.ts';
import type { ActiveFault } from '../../core/cloud/faults.ts';
import type { Note } from '../../core/cluster/journal.ts';
import { LimitError } from '../../core/kube/limits.ts';
import { formatClock, formatDuration, HOUR, NEVER, type Millis } from '../../core/kube/time.ts';
import type { CloudRun } from './cloudRun.ts';

function describeNote(note: Note): string | null {
  if (note.type === 'cloudCall')
    return `${note.call} ${note.group} ${note.detail}${note.error === undefined ? '' : `: refused, ${note.error}`}`;
  if (note.type === 'joined') return `${note.node} is Ready`;
  return note.type === 'nodeStage' && note.stage === 'gone' ? `${note.node} is gone` : null;
}

function describeFault({ kind, nodeGroup, zone, instanceType, capacityType }: ActiveFault): string {
  const scope = [nodeGroup, zone, instanceType, capacityType].filter(Boolean).join(', ');
  return `${kind} fault in ${scope || 'the whole cloud'}`;
}

/** Plays a cloud by the wall clock, and logs what changes in it. Time 0 is the first use. */
export class LiveCloud {
  readonly #run: CloudRun;
  readonly #log: (time: Millis, text: string) => void;
  #startedAt: number | undefined;
  #timer: NodeJS.Timeout | undefined;
  #faults: readonly ActiveFault[] = [];

  constructor(run: CloudRun, log: (line: string) => void) {
    this.#run = run;
    this.#log = (time, text) => log(`${formatClock(time).padStart(7)}  ${text}`);
    run.cluster.journal = {
      event: ({ time, object, message }) => this.#log(time, object ? `${object}: ${message}` : message),
      note: (time, note) => {
        const text = describeNote(note);
        if (text !== null) this.#log(time, text);
      },
    };
  }

  /** A call sees all that is due by now, however late a timer is. */
  access<Result>(call: (cloud: CloudProvider) => Result): Result {
    this.#catchUp();
    try {
      return call(this.#run.cloud.provider);
    } finally {
      this.#run.cloud.reconcile();
      this.#sleep();
    }
  }

  tick(): void {
    this.#catchUp();
    this.#sleep();
  }

  stop(): void {
    clearTimeout(this.#timer);
  }

  #catchUp(): void {
    const now = performance.now();
    try {
      this.#run.runUntil(Math.floor(now - (this.#startedAt ??= now)));
    } catch (error) {
      if (!(error instanceof LimitError)) throw error;
      this.#log(this.#run.cluster.now, error.message);
    }
    this.#logFaults();
  }

  #sleep(): void {
    this.stop();
    // Node's timers overflow at 25 days.
    this.#timer = setTimeout(() => this.tick(), Math.min(this.#run.nextInstant() - this.#run.cluster.now, HOUR));
  }

  #logFaults(): void {
    const [before, active] = [this.#faults, this.#run.cloud.activeFaults()];
    this.#faults = active;
    if (before === active) return;
    for (const fault of before) if (!active.includes(fault)) this.#log(fault.until, `The ${describeFault(fault)} ends`);
    for (const fault of active) {
      const length = fault.lasts === NEVER ? '' : `, for ${formatDuration(fault.lasts)}`;
      if (!before.includes(fault)) this.#log(fault.from, `The ${describeFault(fault)} begins${length}`);
    }
  }
}

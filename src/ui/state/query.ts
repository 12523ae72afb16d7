import { useEffect, useRef, useState } from 'react';
import type { QueryAnswer, QueryArgs, QueryName } from '../../worker/queries.ts';
import { workerIsOpen } from './engine.ts';
import { usePlayback } from './playback.ts';
import { useRun } from './run.ts';
import { callWorker, Interrupted } from './workerClient.ts';

/** Asks the worker once, about the run at the playhead. */
export function ask<Name extends QueryName>(name: Name, args: QueryArgs<Name>): Promise<QueryAnswer<Name>> {
  const { time } = usePlayback.getState();
  return callWorker((api) => api.query(name, args, time)) as Promise<QueryAnswer<Name>>;
}

function useAnswer<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name> | null,
  version: number,
): QueryAnswer<Name> | undefined {
  const question = args === null ? null : JSON.stringify([name, args]);
  const [latest, setLatest] = useState<{ question: string; answer: QueryAnswer<Name> }>();
  // One call is under way at a time, and of those that wait only the newest is made.
  const line = useRef({ busy: false, next: null as (() => Promise<void>) | null });

  useEffect(() => {
    if (question === null || !workerIsOpen() || useRun.getState().failure) return;
    const queue = line.current;
    const [asked, plainArgs] = JSON.parse(question) as [Name, QueryArgs<Name> | null];
    queue.next = async () =>
      setLatest({ question, answer: await ask(asked, (plainArgs ?? undefined) as QueryArgs<Name>) });
    const drain = async () => {
      queue.busy = true;
      for (let call = queue.next; call; call = queue.next) {
        queue.next = null;
        await call().catch(
          (error: unknown) => error instanceof Interrupted || useRun.getState().failure || reportError(error),
        );
      }
      queue.busy = false;
    };
    if (!queue.busy) void drain();
    return () => void (queue.next = null);
  }, [question, version]);

  return latest?.question === question ? latest.answer : undefined;
}

/**
 * An answer about the run at the playhead, kept fresh as the state changes; undefined until it first comes.
 * `args` is plain JSON, and null asks nothing. Mere passing time asks nothing again, so answers hold deadlines, not time left.
 */
export function useQuery<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name> | null,
): QueryAnswer<Name> | undefined {
  return useAnswer(
    name,
    args,
    useRun(({ stateVersion }) => stateVersion),
  );
}

/** As `useQuery`, for an answer about the whole run, which the playhead does not change. */
export function useRecordQuery<Name extends QueryName>(
  name: Name,
  args: QueryArgs<Name> | null,
): QueryAnswer<Name> | undefined {
  return useAnswer(
    name,
    args,
    useRun(({ recordVersion }) => recordVersion),
  );
}

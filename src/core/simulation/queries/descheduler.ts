import { workloadRefOf } from '../../cluster/ownership.ts';
import { PassAccount } from '../../descheduler/explain.ts';
import { POLICY_REF } from '../../kube/descheduler.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import { NEVER } from '../../kube/time.ts';
import type { QueryContext } from './context.ts';
import { replay } from './replay.ts';
import type { TimelineContext } from './timeline.ts';

/** For a pod, a workload or the policy. Null if the descheduler does not run, or has nothing to do with it. */
function deschedulerStory(context: QueryContext, { ref }: { ref: Ref }) {
  const { cluster, actors } = context.simulation;
  const { descheduler } = actors;
  const at = descheduler?.state.lastPassAt ?? null;
  if (!descheduler?.policy || at === null) return null;
  const { kind, namespace, name } = parseRef(ref);
  const subject = ref === POLICY_REF ? null : ref;
  if (subject && !namespace) return null;
  const key = kind === 'Pod' ? `${namespace}/${name}` : null;
  const pod = cluster.pods.get(key ?? '');
  const workloads =
    subject === null || (key && !pod)
      ? [...descheduler.state.evictions.keys()]
      : [pod ? workloadRefOf(cluster, pod) : ref];
  const evictions = workloads
    .flatMap((workload) => descheduler.state.evictions.get(workload) ?? [])
    .filter((each) => !key || each.pod === key || each.replacement?.pod === key)
    .sort((a, b) => b.at - a.at);
  const { strategies, seen, leftOut } = replay(
    context,
    { program: 'descheduler', at, about: ref },
    (past) => new PassAccount(past, subject),
    (account) => account,
  );
  if (subject && !seen && evictions.length === 0) return null;
  const nextPassAt = descheduler.passFrom(cluster.now + 1);
  const interval = cluster.settings.descheduler['descheduling-interval'];
  return {
    interval,
    dryRun: cluster.settings.descheduler['dry-run'],
    // The passes that were skipped since the replayed one found the same.
    lastPassAt: nextPassAt === NEVER ? at : nextPassAt - interval,
    nextPassAt,
    strategies: subject && !seen ? [] : strategies,
    leftOut,
    // A pod may have two: the one that it replaces, and its own. Anything else gets the newest before the last pass.
    evictions: key ? evictions.slice(0, 2) : evictions.filter((each) => each.at < at).slice(0, 1),
    loops: (key && !pod ? [] : workloads).flatMap((workload) => {
      const loop = descheduler.loopOf(workload);
      return loop ? [{ workload, why: loop.why }] : [];
    }),
  };
}

/** When each policy is in force, which is when its passes count from, and how many pods each pass evicted. */
function deschedulerPasses({ history: { scenario, record, recordedUntil } }: TimelineContext) {
  const changes = scenario.events.flatMap(({ at, action }) => {
    const applies = action.type === 'apply' && action.object.kind === 'DeschedulerPolicy';
    return applies || (action.type === 'delete' && action.object === POLICY_REF) ? [{ at, applies }] : [];
  });
  changes.unshift({ at: 0, applies: scenario.objects.some(({ kind }) => kind === 'DeschedulerPolicy') });
  const spans = changes.map(({ at, applies }, index) => ({
    applies,
    from: at,
    until: Math.min(recordedUntil, (changes[index + 1]?.at ?? NEVER) - 1),
  }));
  return {
    spans: spans.filter(({ applies, from, until }) => applies && from <= until),
    evictions: new Map(
      record.notes.flatMap((note) => (note.type === 'descheduled' ? [[note.time, note.count] as const] : [])),
    ),
  };
}

export type DeschedulerStory = NonNullable<ReturnType<typeof deschedulerStory>>;

export const deschedulerQueries = { deschedulerStory, deschedulerPasses };

import type { Cluster } from '../../cluster/cluster.ts';
import { refOf, type Ref } from '../../kube/meta.ts';
import type { Deployment, ReplicaSet } from '../../kube/workloads.ts';
import { isDue, touch, type ControllerContext } from '../context.ts';
import type { Rollout } from '../state.ts';
import { scaleSets } from './deploymentScaling.ts';
import { ensureCurrentSet, pruneHistory, recogniseLiveSet, resizeSet, setsOf, type Sets } from './deploymentSets.ts';
import { availableCount } from './podCounts.ts';
import { rolloutLimits, rolloutNumbers } from './rolloutNumbers.ts';

/** Takes up to `count` replicas from the sets, oldest first, and from each no more than `spare` allows. */
function takeFrom(sizes: Map<ReplicaSet, number>, count: number, spare: (set: ReplicaSet) => number): void {
  let left = count;
  for (const [set, size] of sizes) {
    const taken = Math.max(0, Math.min(left, size, spare(set)));
    sizes.set(set, size - taken);
    left -= taken;
  }
}

/** One step: grow the new set if the ceiling allows, else shrink the old ones as far as the floor does. */
function roll(cluster: Cluster, deployment: Deployment, sets: Sets): void {
  const { old } = sets;
  const current = ensureCurrentSet(cluster, deployment, sets);
  const { ceiling, floor, total, available, updatedAvailable } = rolloutNumbers(cluster, deployment, { current, old });
  const grown = Math.min(deployment.replicas, current.replicas + Math.max(0, ceiling - total));
  if (resizeSet(cluster, deployment, current, grown)) return;
  const slack = total - floor - (current.replicas - updatedAvailable);
  if (slack <= 0) return;
  const sizes = new Map(old.map((set) => [set, set.replicas]));
  takeFrom(sizes, slack, (set) => set.replicas - availableCount(cluster, set));
  takeFrom(sizes, available - floor, (set) => set.replicas);
  for (const [set, size] of sizes) resizeSet(cluster, deployment, set, size);
}

function recreate(cluster: Cluster, deployment: Deployment, sets: Sets): void {
  for (const set of sets.old) resizeSet(cluster, deployment, set, 0);
  const { old, oldTerminating } = rolloutNumbers(cluster, deployment, sets);
  if (old + oldTerminating === 0)
    resizeSet(cluster, deployment, ensureCurrentSet(cluster, deployment, sets), deployment.replicas);
}

function rolloutOf({ cluster, state }: ControllerContext, deployment: Deployment): Rollout {
  let rollout = state.rollouts.get(refOf(deployment));
  if (rollout) return rollout;
  if (deployment.live && !deployment.paused) recogniseLiveSet(cluster, deployment);
  const { current, old } = setsOf(cluster, deployment);
  // In a dump, only replicas of an old set show that a rollout is under way. An unready pod does not.
  const settled = deployment.live && current !== undefined && old.every(({ replicas }) => replicas === 0);
  rollout = {
    replicas: deployment.replicas,
    ceiling: rolloutLimits(deployment).ceiling,
    revision: settled ? current.revision : 0,
    progress: { updated: 0, old: 0, ready: 0, available: 0 },
    progressAt: cluster.now,
    stage: settled ? 'complete' : 'progressing',
  };
  state.rollouts.set(refOf(deployment), rollout);
  return rollout;
}

/** A deadline that passes changes nothing but the status: the rollout neither stops nor goes back. */
function trackProgress(context: ControllerContext, deployment: Deployment, rollout: Rollout): void {
  const { cluster } = context;
  const sets = setsOf(cluster, deployment);
  const { updated, old, ready, available } = rolloutNumbers(cluster, deployment, sets);
  const revision = sets.current?.revision ?? 0;
  const last = rollout.progress;
  const isNew = revision !== rollout.revision;
  const advanced = updated > last.updated || old < last.old || ready > last.ready || available > last.available;
  rollout.revision = revision;
  rollout.progress = { updated, old, ready, available };
  if (isNew || advanced || deployment.paused) rollout.progressAt = cluster.now;
  if (isNew || (advanced && rollout.stage === 'timedOut')) rollout.stage = 'progressing';
  if (old === 0 && updated === deployment.replicas && available === updated) {
    rollout.stage = 'complete';
    pruneHistory(cluster, sets.old);
  }
  if (rollout.stage !== 'progressing' || deployment.paused) return;
  if (!isDue(context, rollout.progressAt + deployment.progressDeadline, 'Deployment', refOf(deployment))) return;
  rollout.stage = 'timedOut';
  const subject = sets.current ? `ReplicaSet "${sets.current.name}"` : `Deployment "${deployment.name}"`;
  cluster.event('skewlab', 'ProgressDeadlineExceeded', refOf(deployment), `${subject} has timed out progressing.`);
}

export function syncDeployment(context: ControllerContext, ref: Ref): void {
  const { cluster } = context;
  const deployment = cluster.objects.find(ref);
  if (deployment?.kind !== 'Deployment') return;
  const rollout = rolloutOf(context, deployment);
  const sets = setsOf(cluster, deployment);
  const rescaled = rollout.replicas !== deployment.replicas;
  const hasReplicas = sets.current?.replicas || sets.old.some(({ replicas }) => replicas > 0);
  if (deployment.paused || (rescaled && hasReplicas)) scaleSets(cluster, deployment, sets, rollout.ceiling);
  else if (deployment.strategy === 'Recreate') recreate(cluster, deployment, sets);
  else roll(cluster, deployment, sets);
  if (rescaled) touch(context, 'Deployment', ref);
  rollout.replicas = deployment.replicas;
  rollout.ceiling = rolloutLimits(deployment).ceiling;
  trackProgress(context, deployment, rollout);
}

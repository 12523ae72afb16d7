import type { Pod } from '../../cluster/pod.ts';
import { passesFilter, type Strategy } from '../../kube/descheduler.ts';
import { crashes } from '../../kube/pod.ts';
import { formatSpan, SECOND } from '../../kube/time.ts';
import { byName, type Pass } from '../pass.ts';

/** Its phase, and the reason for which its containers wait. */
function statesOf(pod: Pod): string[] {
  if (pod.startedAt === null) return ['Pending', 'ContainerCreating'];
  return crashes(pod) ? ['Running', 'CrashLoopBackOff'] : ['Running'];
}

/** Oldest first. Ages count in whole seconds. */
export function podLifeTime(pass: Pass, strategy: Strategy<'PodLifeTime'>): void {
  const { maxLifeTime, states, ownerKinds } = strategy;
  const due = pass.nodes
    .flatMap(({ pods }) => pods)
    .filter((pod) => states.length === 0 || statesOf(pod).some((state) => states.includes(state)))
    .filter(({ owner }) => passesFilter(ownerKinds, owner?.kind ?? ''))
    .filter(({ createdAt }) => maxLifeTime === null || pass.clock.hasReached(createdAt + maxLifeTime + SECOND));
  for (const pod of byName(due).sort((a, b) => a.createdAt - b.createdAt)) {
    const why = maxLifeTime === null ? `it is ${statesOf(pod).at(-1)}` : `it is older than ${formatSpan(maxLifeTime)}`;
    pass.evict(strategy, { pod, why });
  }
}

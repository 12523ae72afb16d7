import { podsOfWorkload, topWorkloads } from '../cluster/ownership.ts';
import { delaysOf, isEndless, type Delay } from '../controllers/explain/delays.ts';
import { drainProgress, type BlockedEviction, type BudgetFacts } from '../controllers/explain/nodeTrouble.ts';
import { refusalOf } from '../controllers/explain/progress.ts';
import { withoutPrefix } from '../kube/labels.ts';
import { parseRef, refOf, type Ref } from '../kube/meta.ts';
import type { HiddenCause } from './hiddenCauses.ts';
import type { Simulation } from './simulation.ts';

function delayText({ pod: key, node, cause, disk }: Delay): string | undefined {
  const pod = withoutPrefix(key);
  if (disk) {
    const users = disk.holders.length > 0 ? ` for ${disk.holders.map(withoutPrefix).join(', ')}` : '';
    return `${pod} cannot start on ${node} (Multi-Attach error): the disk of ${disk.claim} fits one node, and is attached to ${disk.node}${users}.`;
  }
  if (cause === 'crashing') return `${pod} keeps crashing on ${node}, and never turns Ready.`;
  if (cause === 'stuckTerminating') return `${pod} stays Terminating, because ${node} does not answer.`;
  return undefined;
}

/** What keeps a workload's pods from being made or from running, where the scheduler is not the cause. */
export function holdUpOf({ cluster, controllers }: Simulation, workload: Ref): string | undefined {
  const refusal = refusalOf(controllers, workload);
  if (refusal) return `A pod cannot be created: ${refusal.message.replace(/^.*? is forbidden: |\.$/g, '')}.`;
  const pods = podsOfWorkload(cluster, workload);
  // A stuck pod is no news once it has been replaced, or if it never will be.
  const goesOn = /^(Deployment|ReplicaSet|DaemonSet|Job)\//.test(workload);
  return delaysOf(controllers, pods, 0)
    .filter((delay) => (isEndless(delay) || delay.disk) && !(goesOn && delay.cause === 'stuckTerminating'))
    .map(delayText)
    .find(Boolean);
}

export const heldWorkloads = (simulation: Simulation): HiddenCause[] =>
  topWorkloads(simulation.cluster).flatMap((workload) => {
    const message = holdUpOf(simulation, refOf(workload));
    return message ? { object: refOf(workload), message } : [];
  });

function budgetText({ name, unscalable, required, healthy }: BudgetFacts): string {
  if (!unscalable) return `the budget ${name} needs ${required} healthy, and has ${healthy}`;
  const { kind, name: owner } = parseRef(unscalable);
  return `the budget ${name} also counts ${kind}/${owner}, which has no scale, so it allows no eviction`;
}

function evictionText({ pod, budgets, message, final }: BlockedEviction): string {
  const [only, second] = budgets;
  return `${pod}: ${only && !second && !final ? budgetText(only) : message.replace(/\.$/, '')}`;
}

export const heldDrains = ({ controllers }: Simulation): HiddenCause[] =>
  [...controllers.state.drains.keys()].flatMap((node) => {
    const { blocked: [first, ...others] = [], failed } = drainProgress(controllers, node) ?? {};
    if (!first) return [];
    const more = others.length > 0 ? ` ${others.length} more cannot be evicted.` : '';
    return {
      object: `Node/${node}`,
      message: `Its drain ${failed ? 'failed on' : 'waits for'} ${evictionText(first)}.${more}`,
    };
  });

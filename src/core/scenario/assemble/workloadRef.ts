import { refOf } from '../../kube/meta.ts';
import { stringAt } from '../../kube/written.ts';
import type { Entry } from '../entries.ts';
import { derived, type ScenarioDraft } from './draft.ts';

/** What an Argo Rollout's `workloadRef` does to the Deployment that it names, and what a change of that one does to the Rollout. */
export function settleWorkloadRef(draft: ScenarioDraft, entry: Entry): void {
  const [rollout] = entry.objects;
  if (rollout?.kind !== 'Deployment') return;
  const field = (name: string) => stringAt(entry.item.value, ['spec', 'workloadRef', name]);
  const ref = refOf({ kind: 'Deployment', namespace: rollout.namespace, name: field('name') });
  const lending = draft.entries.findLast(
    ({ item, objects }) => item.kind === 'Deployment' && objects.some((each) => !each.live && refOf(each) === ref),
  );
  const lender = lending?.objects[0];
  if (!lending || lender?.kind !== 'Deployment') return;
  const own = refOf(rollout);
  if (rollout.live && !draft.rollouts.has(own)) {
    const { template } = lender;
    const object = derived(rollout, template.fingerprint, () => ({ ...rollout, template, live: false }));
    draft.rollouts.set(own, { object, entry });
  }
  const scalesDown = /^(onsuccess|progressively)$/.test(field('scaleDown'));
  if (ref !== own && scalesDown) {
    const idle = { object: derived(lender, 'lent', () => ({ ...lender, replicas: 0 })), entry: lending };
    (draft.rollouts.has(ref) ? draft.rollouts : draft.objects).set(ref, idle);
  } else if (ref === own && !scalesDown && lender.replicas > 0)
    draft.note(
      lending,
      'notSimulated',
      `The Deployment ${lender.name} would run ${lender.replicas} more beside the pods of the Rollout of its name. They are left out.`,
      'spec',
      'replicas',
    );
}

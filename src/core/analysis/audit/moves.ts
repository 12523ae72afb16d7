import { podRef, type Pod } from '../../cluster/pod.ts';
import { claimRefsOf } from '../../controllers/storage/claims.ts';
import { HOSTNAME, ZONE, domainNoun } from '../../kube/labels.ts';
import { hashLabelOf } from '../../kube/workloads.ts';
import { listAt, textAt } from '../../kube/written.ts';
import { batch, bothOf, patch, type Move } from '../fixes/move.ts';
import { ownSelector, specPath, type Subject } from '../fixes/subject.ts';
import type { AuditContext } from './rule.ts';

/** A spread by zone also keeps replicas off one node. */
export const widestKey = ({ zones }: AuditContext): string => (zones.length > 1 ? ZONE : HOSTNAME);

/** A hard rule that neither a lost zone nor a rollout leads astray, in place of any that it has on this key. */
export function spreadMove(subject: Subject, topologyKey: string): Move {
  const { ref, name, written } = subject;
  const object = subject.cluster.objects.find(ref);
  const path = specPath(subject, 'topologySpreadConstraints');
  const rules = listAt(written, path);
  const rule = {
    maxSkew: 1,
    topologyKey,
    whenUnsatisfiable: 'DoNotSchedule',
    nodeTaintsPolicy: 'Honor',
    labelSelector: ownSelector(subject),
    ...(object?.kind === 'Deployment' && { matchLabelKeys: [hashLabelOf(object)] }),
  };
  const index = rules.findIndex((other) => textAt(other, ['topologyKey']) === topologyKey);
  return {
    title: `Spread ${name} by ${domainNoun(topologyKey)}`,
    caution: 'A pod that cannot be spread will stay Pending.',
    edit: patch(ref, [path, index < 0 ? [...rules, rule] : rules.with(index, rule)]),
  };
}

/** A disk never leaves its zone, so a member moves only by starting afresh. */
export function rebuildMove(subject: Subject, topologyKey: string, member: Pod): Move {
  const deleted = [...claimRefsOf(member), podRef(member)];
  return bothOf(spreadMove(subject, topologyKey), {
    title: `Rebuild ${member.name} on a new disk`,
    caution: `The data of ${member.name} is deleted, and must be copied again from the other members.`,
    edit: batch(deleted.map((object) => ({ type: 'act', action: { type: 'delete', object } }))),
  });
}

import { livePods } from '../../cluster/ownership.ts';
import { delaysOf } from '../../controllers/explain/delays.ts';
import { HOSTNAME } from '../../kube/labels.ts';
import type { Ref } from '../../kube/meta.ts';
import { REQUIRED } from '../../kube/pod.ts';
import { valueAt } from '../../kube/written.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { patch, when, type Move } from './move.ts';
import { specPath, type Subject } from './subject.ts';

export const recreateMove = ({ ref, name }: Subject): Move => ({
  title: `Give ${name} the Recreate strategy`,
  caution: 'It is down for a moment in each rollout.',
  edit: patch(ref, [['spec', 'strategy'], { type: 'Recreate' }]),
});

function togetherMove(subject: Subject): Move {
  const term = { topologyKey: HOSTNAME, labelSelector: valueAt(subject.written, ['spec', 'selector']) };
  return {
    title: `Keep the pods of ${subject.name} on one node`,
    caution: 'They then write to the disk at the same time, and are lost together.',
    edit: patch(subject.ref, [specPath(subject, 'affinity', 'podAffinity'), { [REQUIRED]: [term] }]),
  };
}

/** For pods that wait for a disk that is attached to another node. */
export function diskMoves({ cluster, controllers }: Simulation, workload: Ref, subjects: readonly Subject[]): Move[] {
  const disk = delaysOf(controllers, livePods(cluster, workload), 0).find((delay) => delay.disk)?.disk;
  if (disk && !disk.nodeAnswers)
    return when(cluster.node(disk.node), () => ({
      title: `Delete the node ${disk.node}`,
      caution: 'Only once its machine is off. The disk follows about 7 minutes later.',
      edit: { type: 'act', action: { type: 'delete', object: `Node/${disk.node}` } },
    }));
  return subjects.flatMap((subject) => [
    ...when(subject.written.kind === 'Deployment', () => recreateMove(subject)),
    ...when(subject.template.length > 0 && subject.spec.affinity.required.length === 0, () => togetherMove(subject)),
  ]);
}

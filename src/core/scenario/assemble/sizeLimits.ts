import { LIMITS } from '../../kube/limits.ts';
import { refOf } from '../../kube/meta.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { selectsNode } from '../../kube/pod.ts';
import type { Entry } from '../entries.ts';
import type { Path } from '../../kube/written.ts';
import type { ScenarioDraft } from './draft.ts';

const nodesOf = (object: KubeObject) => (object.kind === 'Node' ? 1 : object.kind === 'NodeGroup' ? object.size : 0);

function podsOf(object: KubeObject, machines: readonly KubeObject[]): number {
  // What has an owner is counted there.
  if (object.owner && (object.kind === 'Pod' || object.kind === 'ReplicaSet')) return 0;
  if ('replicas' in object) return object.replicas;
  if (object.kind === 'Job') return Math.min(object.parallelism, object.completions ?? Infinity);
  if (object.kind === 'TidbCluster') return object.components.reduce((sum, { replicas }) => sum + replicas, 0);
  if (object.kind !== 'DaemonSet') return object.kind === 'Pod' ? 1 : 0;
  return machines
    .filter((each) =>
      selectsNode(object.template.spec, each.kind === 'NodeGroup' ? { name: '', ...each.template } : each),
    )
    .reduce((sum, each) => sum + nodesOf(each), 0);
}

/** Refuses a text that declares more nodes or pods than the limits, at time 0 or through its events. */
export function checkSizeLimits(draft: ScenarioDraft, scriptEntry: Entry | undefined): void {
  const machines = [...draft.objects.values()].map(({ object }) => object).filter((object) => nodesOf(object) > 0);
  for (const what of ['nodes', 'pods'] as const) {
    const countOf = what === 'nodes' ? nodesOf : (object: KubeObject) => podsOf(object, machines);
    const counts = new Map<string, number>();
    let total = 0;
    let refused = false;
    const declare = (ref: string, count: number, entry: Entry, ...path: Path) => {
      total += count - (counts.get(ref) ?? 0);
      if (count > 0 || counts.has(ref)) counts.set(ref, count);
      if (total <= LIMITS[what] || refused) return;
      refused = true;
      draft.note(
        entry,
        'error',
        `This brings the scenario to ${total} ${what}, over the limit of ${LIMITS[what]}.`,
        ...path,
      );
    };
    for (const [ref, { object, entry }] of [...draft.objects, ...draft.rollouts])
      declare(
        ref,
        countOf(object),
        entry,
        'spec',
        ...('replicas' in object ? ['replicas'] : 'size' in object ? ['size'] : []),
      );
    for (const { action, index } of scriptEntry?.script?.events ?? []) {
      const at = [scriptEntry as Entry, 'spec', 'events', index, action.type] as const;
      if (action.type === 'apply') declare(refOf(action.object), countOf(action.object), ...at);
      if (action.type === 'delete') declare(action.object, 0, ...at);
      if (action.type === 'scale' && what === 'pods') declare(action.workload, action.replicas, ...at, 'replicas');
    }
  }
}

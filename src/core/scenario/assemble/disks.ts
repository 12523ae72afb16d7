import { INSTANCE_TYPE } from '../../kube/labels.ts';
import { groupNameOf } from '../../kube/node.ts';
import { didYouMean } from '../suggest.ts';
import { derived, type ScenarioDraft } from './draft.ts';

/** Notes on each CSINode what sort of node it is of, so that later nodes of that sort get its limits. */
export function settleAttachLimits(draft: ScenarioDraft): void {
  const limited = draft.all('CSINode').filter(({ object }) => object.limits.size > 0);
  for (const { object, entry } of limited) {
    const node = draft.get('Node', object.name)?.object;
    const stem = object.name.replace(/-\d+$/, '');
    const maker = (draft.get('NodeGroup', stem) ?? draft.get('NodePool', stem))?.object;
    const labels = node?.labels ?? (maker?.kind === 'NodeGroup' ? maker.template.labels : undefined);
    const sort = {
      instanceType: labels?.get(INSTANCE_TYPE) ?? null,
      group: node ? groupNameOf(node) : (maker?.name ?? null),
    };
    draft.put(
      derived(object, JSON.stringify(sort), () => ({ ...object, ...sort })),
      entry,
    );
    if (node || maker || object.live) continue;
    const names = draft.all('Node').map((placed) => placed.object.name);
    const message = `There is no node ${object.name}, so these limits hold for none.${didYouMean(object.name, names)}`;
    draft.note(entry, 'slip', message, 'metadata', 'name');
  }
  const [first] = limited;
  if (first && draft.all('NodeGroup').length + draft.all('NodePool').length > 0)
    draft.note(
      first.entry,
      'assumed',
      'A new node is taken to attach as many disks as a node of its type, or else of its group. With no such CSINode it has its cloud’s limit for the type, or none.',
      'spec',
    );
}

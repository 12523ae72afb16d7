import { listAt, stringAt } from '../../kube/written.ts';
import type { ScenarioDraft } from './draft.ts';

/** An ignored custom resource was said to lack its pods, which is untrue if what it owns is in the input. */
export function excuseCustomResources({ entries, findings }: ScenarioDraft): void {
  const suspects = entries.filter(({ ignored, notes }) => ignored && notes.some(({ path }) => path[0] === 'spec'));
  if (suspects.length === 0) return;
  const owners = new Set(
    entries
      .filter(({ objects }) => objects.some((object) => object.kind === 'Pod' || 'template' in object))
      .flatMap(({ item }) =>
        listAt(item.value, ['metadata', 'ownerReferences']).map((owner) => stringAt(owner, ['uid'])),
      ),
  );
  owners.delete('');
  const excused = new Set(
    suspects.map(({ item }) => item).filter(({ value }) => owners.has(stringAt(value, ['metadata', 'uid']))),
  );
  findings.withdraw(({ item }, { path }) => excused.has(item) && path[0] === 'spec');
}

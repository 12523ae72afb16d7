import type { Millis } from '../../kube/time.ts';
import { definitionOf } from '../../scenario/edits/definitions.ts';
import type { Edit } from '../../scenario/edits/edit.ts';
import { SETTINGS } from '../../scenario/edits/events.ts';
import { withChanges } from '../../scenario/edits/objects.ts';
import { renderBlock } from '../../scenario/edits/render.ts';
import { isMapping, mappingAt, sameValue, valueAt, type Written } from '../../kube/written.ts';
import { parseRef } from '../../kube/meta.ts';

/** A JSON merge patch: a list is given whole, and null removes a field. */
function mergePatch(before: Written, after: Written): Written {
  const changed = [...new Set([...Object.keys(after), ...Object.keys(before)])].filter(
    (key) => !sameValue(valueAt(before, [key]), valueAt(after, [key])),
  );
  return Object.fromEntries(
    changed.map((key) => {
      const [old, now] = [valueAt(before, [key]), valueAt(after, [key])];
      return [key, isMapping(old) && isMapping(now) ? mergePatch(old, now) : (now ?? null)];
    }),
  );
}

const flattened = (edit: Edit): Edit[] => (edit.type === 'batch' ? edit.edits.flatMap(flattened) : [edit]);

function commandFor({ action }: Extract<Edit, { type: 'act' }>): string {
  const { kind, namespace, name } = parseRef(
    'workload' in action ? action.workload : action.type === 'delete' ? action.object : '',
  );
  return `# kubectl ${action.type === 'restart' ? 'rollout restart' : action.type} ${kind.toLowerCase()}/${name}${namespace && ` -n ${namespace}`}`;
}

/** A fix as YAML for the user's own manifests: a merge patch for each object that changes, and each new object whole. */
export function patchText(text: string, fix: Edit, time: Millis): string {
  const edits = flattened(fix);
  const patches = edits.filter((edit) => edit.type === 'patch');
  const patched = [...new Set(patches.map(({ ref }) => ref))].map((ref) => {
    const before = definitionOf(text, ref, time)?.object ?? { apiVersion: 'skewlab/v1', kind: SETTINGS };
    const difference = mergePatch(
      before,
      withChanges(
        before,
        patches.filter((edit) => edit.ref === ref).flatMap(({ changes }) => changes),
      ),
    );
    const { name, namespace } = mappingAt(before, ['metadata']);
    const metadata = {
      ...(name !== undefined && { name }),
      ...(namespace !== undefined && { namespace }),
      ...mappingAt(difference, ['metadata']),
    };
    return {
      apiVersion: before.apiVersion,
      kind: before.kind,
      metadata,
      ...(difference.spec !== undefined && { spec: difference.spec }),
    };
  });
  const documents = [...patched, ...edits.flatMap((edit) => (edit.type === 'add' ? [edit.object] : []))].map((object) =>
    renderBlock(object),
  );
  return `${[documents.join('\n---\n'), ...edits.flatMap((edit) => (edit.type === 'act' ? [commandFor(edit)] : []))].filter(Boolean).join('\n')}\n`;
}

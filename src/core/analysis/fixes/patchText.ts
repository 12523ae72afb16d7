import { stringify } from 'yaml';
import { groupBy } from '../../kube/groupBy.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import type { Millis } from '../../kube/time.ts';
import { isMapping, mappingAt, sameValue, textAt, valueAt, withValue, type Written } from '../../kube/written.ts';
import { definitionOf } from '../../scenario/edits/definitions.ts';
import type { Change, Edit } from '../../scenario/edits/edit.ts';
import { SETTINGS } from '../../scenario/edits/events.ts';
import { findObject, isObject, withChanges } from '../../scenario/edits/objects.ts';
import { flattened } from './move.ts';

/** It is a file that the descheduler reads, and no object that kubectl could apply. */
const POLICY = 'DeschedulerPolicy';

/** As kubectl prints and reads it. */
const yamlOf = (object: Written): string =>
  stringify(object, { compat: 'yaml-1.1', indentSeq: false, lineWidth: 0, aliasDuplicateObjects: false }).trimEnd();

/** The lists that a strategic merge joins item by item, and the field by which it pairs the items. */
const MERGE_KEYS = new Map([
  ['containers', 'name'],
  ['topologySpreadConstraints', 'topologyKey'],
]);

/** These take only a plain merge patch, which replaces a list whole. */
const CUSTOM_KINDS = ['NodePool', 'Rollout', 'ScaledObject'];

function listDifference(before: readonly Written[], after: readonly Written[], key: string): Written[] {
  if (new Set(after.map((item) => item[key])).size < after.length) return [{ $patch: 'replace' }, ...after];
  return after.flatMap((item, index) =>
    sameValue(item, before[index]) ? [] : [{ [key]: item[key], ...difference(before[index] ?? {}, item) }],
  );
}

/** Only what changes, so that a patch made from a link, where secrets are placeholders, is safe on the real object. */
function difference(before: Written, after: Written, mergeKeys = MERGE_KEYS): Written {
  const changed = [...new Set([...Object.keys(after), ...Object.keys(before)])].filter(
    (field) => !sameValue(valueAt(before, [field]), valueAt(after, [field])),
  );
  return Object.fromEntries(
    changed.map((field) => {
      const [old, now, key] = [valueAt(before, [field]), valueAt(after, [field]), mergeKeys.get(field)];
      if (key && Array.isArray(old) && Array.isArray(now)) return [field, listDifference(old, now, key)];
      // Null for a whole mapping would also remove the fields of the real object that the text leaves out.
      const emptied = now === undefined && /^(metadata|annotations|spec|template|nodeSelector)$/.test(field);
      return [
        field,
        isMapping(old) && (isMapping(now) || emptied) ? difference(old, mappingAt(now, []), mergeKeys) : (now ?? null),
      ];
    }),
  );
}

function targetOf(ref: Ref): string {
  const { kind, namespace, name } = parseRef(ref);
  return `${kind.toLowerCase()}/${name}${namespace && namespace !== 'default' ? ` -n ${namespace}` : ''}`;
}

function usageOf(ref: Ref): string {
  const { kind } = parseRef(ref);
  if (kind === 'NodeGroup') return 'Make this change to the node group, in your cloud.';
  if (kind === 'Pod' || kind === 'Job') return `Merge this into the ${kind}’s manifest, and create it again.`;
  return `kubectl patch ${targetOf(ref)}${CUSTOM_KINDS.includes(kind) ? ' --type merge' : ''} --patch-file fix.yaml`;
}

function objectPatch(before: Written, ref: Ref, changes: readonly Change[]): string {
  const { metadata, spec } = difference(
    before,
    withChanges(before, changes),
    CUSTOM_KINDS.includes(parseRef(ref).kind) ? new Map() : MERGE_KEYS,
  );
  const { name, namespace } = mappingAt(before, ['metadata']);
  const identity = { name, ...(namespace !== undefined && { namespace }), ...mappingAt(metadata, []) };
  const { apiVersion, kind } = before;
  // The API server gives every Deployment these settings, and refuses them beside Recreate.
  const isRecreated = textAt(spec, ['strategy', 'type']) === 'Recreate';
  const patched = isRecreated ? withValue(spec, ['strategy', 'rollingUpdate'], null) : spec;
  return `# ${usageOf(ref)}\n${yamlOf({ apiVersion, kind, metadata: identity, spec: patched })}`;
}

/** By their section of the Scenario. */
const PROGRAMS: Partial<Record<string, string>> = {
  clusterAutoscaler: 'the Cluster Autoscaler',
  karpenter: 'Karpenter',
  descheduler: 'the descheduler',
  controllerManager: 'kube-controller-manager',
};

function flagsPatch(section: string, changes: readonly Change[]): string {
  const program = PROGRAMS[section] ?? section;
  // This flag takes one label at a time.
  const valuesOf = ({ path, value }: Change) =>
    path.at(-1) === 'balancing-ignore-label' ? String(value).split(',') : [String(value)];
  const flags = changes.flatMap((change) => valuesOf(change).map((value) => `- --${change.path.at(-1)}=${value}`));
  return [`# Add to the args of ${program}’s container.`, ...flags].join('\n');
}

function newObject(object: Written): string {
  const kind = textAt(object, ['kind']);
  if (kind === POLICY)
    return `# Make this the descheduler’s policy, the file that --policy-config-file names.\n${yamlOf(object)}`;
  const usage = /^Node(Group)?$/.test(kind) ? `Add one like this, in your cloud.` : 'kubectl apply -f fix.yaml';
  return `# ${usage}\n${yamlOf(object)}`;
}

function command({ action }: Extract<Edit, { type: 'act' }>): string[] {
  if (action.type === 'restart') return [`kubectl rollout restart ${targetOf(action.workload)}`];
  if (action.type === 'scale') return [`kubectl scale ${targetOf(action.workload)} --replicas=${action.replicas}`];
  return action.type === 'delete' ? [`kubectl delete ${targetOf(action.object)}`] : [];
}

/** A fix for the user's own cluster: a patch for each object that changes, each new object whole, and commands to run. */
export function patchText(text: string, fix: Edit, time: Millis): string {
  const edits = flattened(fix);
  const applied = edits.flatMap((edit) => (edit.type === 'addEvent' ? [mappingAt(edit.event, ['apply'])] : []));
  const patches = edits.filter((edit) => edit.type === 'patch');
  const patched = [...new Set(patches.map(({ ref }) => ref))].map((ref) => {
    const changes = patches.filter((edit) => edit.ref === ref).flatMap((edit) => edit.changes);
    if (ref === SETTINGS)
      return Array.from(
        groupBy(changes, ({ path }) => String(path[1])),
        (own) => flagsPatch(...own),
      ).join('\n---\n');
    if (ref === POLICY) return newObject(withChanges(findObject(text, POLICY) ?? {}, changes));
    const before = applied.find((object) => isObject(ref, object)) ?? definitionOf(text, ref, time)?.object;
    return objectPatch(before ?? {}, ref, changes);
  });
  const added = [
    ...edits.flatMap((edit) => (edit.type === 'add' ? [edit.object] : [])),
    ...applied.filter(({ kind }) => kind === 'Node'),
  ].map(newObject);
  const commands = edits.flatMap((edit) => (edit.type === 'act' ? command(edit) : []));
  const documents = [...patched, ...added].join('\n---\n');
  return `${[documents, ...commands.map((line) => (documents ? `# Then: ${line}` : line))].filter(Boolean).join('\n')}\n`;
}

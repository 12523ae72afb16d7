import { parseRef, type Ref } from '../../kube/meta.ts';
import { partsOf, readDocument } from './documentText.ts';
import { EditRefused, type Change } from './edit.ts';
import { renderBlock } from './render.ts';
import { rewriteDocument } from './rewrite.ts';
import { isMapping, listAt, textAt, withValue, type Written } from '../../kube/written.ts';

/** The items of a typed list, such as a PodList, have no `kind` of their own. Null removes the object. */
type ObjectChange = (object: Written, kind: string) => Written | null;

function changed(value: unknown, change: ObjectChange, impliedKind = ''): unknown {
  if (!isMapping(value) && !Array.isArray(value)) return value;
  const kind = textAt(value, ['kind']) || impliedKind;
  if (isMapping(value) && !(kind.endsWith('List') && Array.isArray(value.items))) return change(value, kind);
  const path = isMapping(value) ? ['items'] : [];
  const items = listAt(value, path);
  const kept = items.map((item) => changed(item, change, kind.replace(/List$/, ''))).filter((item) => item !== null);
  return kept.length === 0 && items.length > 0 ? null : withValue(value, path, kept);
}

/** Offers `change` every object of the documents that contain `mention`, which alone are parsed. */
export function updateObjects(text: string, mention: string, change: ObjectChange): string {
  const parts = partsOf(text).map(({ source, parses }) => {
    const before = parses && source.includes(mention) ? readDocument(source) : null;
    if (before === undefined) throw new EditRefused('Part of the text cannot be read. Mend it in the YAML first.');
    if (before === null) return source;
    const after = changed(before, change);
    return after === null ? '' : rewriteDocument(source, before, after);
  });
  return parts[0] === '' && !text.startsWith('---') ? parts.join('').replace(/^---\r?\n/, '') : parts.join('');
}

export function findObjects(
  text: string,
  mention: string,
  test: (object: Written, kind: string) => boolean,
): Written[] {
  const found: Written[] = [];
  const look: ObjectChange = (object, kind) => (test(object, kind) && found.push(object), object);
  for (const { source, parses } of partsOf(text))
    if (parses && source.includes(mention)) changed(readDocument(source), look);
  return found;
}

/** A ref with no name, such as `Scenario`, stands for any object of its kind. */
export function isObject(ref: Ref, object: unknown, kind = textAt(object, ['kind'])): boolean {
  const wanted = parseRef(ref);
  const namespace = textAt(object, ['metadata', 'namespace']) || 'default';
  return (
    kind === wanted.kind &&
    (!wanted.name || textAt(object, ['metadata', 'name']) === wanted.name) &&
    (!wanted.namespace || namespace === wanted.namespace)
  );
}

const mentionOf = (ref: Ref): string => parseRef(ref).name || ref;

const findAll = (text: string, ref: Ref): Written[] =>
  findObjects(text, mentionOf(ref), (object, kind) => isObject(ref, object, kind));

/** Of several with one name the last counts, as it is applied over the others. */
export const findObject = (text: string, ref: Ref): Written | undefined => findAll(text, ref).at(-1);

export function updateObject(text: string, ref: Ref, change: (object: Written) => Written): string {
  let left = findAll(text, ref).length;
  if (left === 0) throw new EditRefused(`${ref} is not written out in the text, so it cannot be changed here.`);
  return updateObjects(text, mentionOf(ref), (object, kind) =>
    isObject(ref, object, kind) && --left === 0 ? change(object) : object,
  );
}

export const withChanges = (object: Written, changes: readonly Change[]): Written =>
  changes.reduce((result, { path, value }) => withValue(result, path, value), object);

export const patchObject = (text: string, ref: Ref, changes: readonly Change[]): string =>
  updateObject(text, ref, (object) => withChanges(object, changes));

/** As a new document at the end. */
export function addObject(text: string, object: Written): string {
  const ended = text === '' || text.endsWith('\n') ? text : `${text}\n`;
  const separator = ended.trim() === '' || /(^|\n)---\s*$/.test(ended) ? '' : '---\n';
  const added = `${ended.slice(text.length)}${separator}${renderBlock(object)}\n`;
  return text + (text.includes('\r\n') ? added.replaceAll('\n', '\r\n') : added);
}

function removeOwned(text: string, ref: Ref): string {
  const { kind, namespace, name } = parseRef(ref);
  const owned: Ref[] = [];
  const rest = updateObjects(text, name, (object, ownKind) => {
    const owners = listAt(object, ['metadata', 'ownerReferences']);
    const isOwned = owners.some((owner) => textAt(owner, ['kind']) === kind && textAt(owner, ['name']) === name);
    const own = `${ownKind}/${namespace}/${textAt(object, ['metadata', 'name'])}`;
    if (!isOwned || !isObject(own, object, ownKind)) return object;
    if (ownKind !== 'Pod') owned.push(own);
    return null;
  });
  return owned.reduce(removeOwned, rest);
}

/** With whatever it owns, such as a live Deployment's ReplicaSets and their pods. */
export function removeObject(text: string, ref: Ref): string {
  const rest = updateObjects(text, mentionOf(ref), (object, kind) => (isObject(ref, object, kind) ? null : object));
  return removeOwned(rest, ref);
}

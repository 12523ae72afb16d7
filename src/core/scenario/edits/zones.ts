import { BETA_ZONE, ZONE } from '../../kube/labels.ts';
import { removeDefinition } from './definitions.ts';
import { EditRefused } from './edit.ts';
import { updateEvents } from './events.ts';
import { findObjects, updateObjects } from './objects.ts';
import {
  isMapping,
  listAt,
  mappingAt,
  mapValues,
  textAt,
  valueAt,
  type Path,
  type Written,
} from '../../kube/written.ts';

const isZoneKey = (key: unknown): boolean => typeof key === 'string' && /(^|\/)zones?$/.test(key);

/** A zone's label or field, or one of the values that an expression allows for such a label. */
function namesZone(object: Written, path: Path): boolean {
  const field = typeof path.at(-1) === 'number' ? path.slice(0, -1) : path;
  return isZoneKey(field.at(-1) === 'values' ? valueAt(object, [...field.slice(0, -1), 'key']) : field.at(-1));
}

export function renameZone(text: string, zone: string, to: string): string {
  return updateObjects(
    text,
    zone,
    (object) => mapValues(object, (value, path) => (value === zone && namesZone(object, path) ? to : value)) as Written,
  );
}

function isOnlyIn(zone: string, object: Written, kind: string): boolean {
  const labels = mappingAt(
    object,
    kind === 'Node' ? ['metadata', 'labels'] : ['spec', 'template', 'metadata', 'labels'],
  );
  const listed = listAt(object, ['spec', 'zones']);
  const zones = listed.length > 0 ? listed : [labels[ZONE] ?? labels[BETA_ZONE]];
  return zones.every((other) => other === zone);
}

/** Removes the nodes and groups that are only there, its events, and its place in lists. Pods' rules stay as they are. */
export function removeZone(text: string, zone: string): string {
  const emptied = ['NodeGroup', 'Node'].reduce(
    (rest, kind) =>
      findObjects(rest, zone, (object, ownKind) => ownKind === kind && isOnlyIn(zone, object, kind))
        .map((object) => `${kind}/${textAt(object, ['metadata', 'name'])}`)
        .reduce(removeDefinition, rest),
    text,
  );
  const isThere = (item: unknown) => item === zone || (isMapping(item) && item.zone === zone);
  const quiet = updateEvents(emptied, (events) => events.filter((event) => !Object.values(event).some(isThere)));
  const result = updateObjects(quiet, zone, (object, kind) => {
    if (!['Scenario', 'NodeGroup', 'NodePool', 'InstanceType'].includes(kind)) return object;
    return mapValues(object, (value, path) => {
      if (!Array.isArray(value) || !(path.at(-1) === 'offerings' || namesZone(object, path))) return value;
      const kept = value.filter((item) => !isThere(item));
      return kept.length === 0 && path.at(-1) === 'zones' ? undefined : kept;
    }) as Written;
  });
  if (result === text)
    throw new EditRefused(`Nothing in the text puts ${zone} on the board, so it cannot be removed here.`);
  return result;
}

/** Somewhere that a thing can be dropped. A column's value is null for the nodes that lack its label. */
export type Place =
  | { readonly kind: 'node'; readonly name: string }
  | { readonly kind: 'column'; readonly value: string | null }
  | { readonly kind: 'tray' };

/** A place as text, for the `data-place` attribute and as a key. */
export type PlaceId = string;

export const TRAY: PlaceId = 'tray';
export const nodePlace = (name: string): PlaceId => `node/${name}`;
export const columnPlace = (value: string | null): PlaceId => (value === null ? 'column' : `column/${value}`);

export function parsePlace(id: PlaceId): Place {
  if (id === TRAY) return { kind: 'tray' };
  if (id.startsWith('node/')) return { kind: 'node', name: id.slice('node/'.length) };
  return { kind: 'column', value: id === 'column' ? null : id.slice('column/'.length) };
}

export function placeName(id: PlaceId): string {
  const place = parsePlace(id);
  if (place.kind === 'tray') return 'the Pending tray';
  if (place.kind === 'node') return place.name;
  return place.value === null ? 'the unlabelled nodes' : place.value || '""';
}

/** The board's element with that `data-` attribute. */
export const drawn = (attribute: 'pod' | 'node' | 'place' | 'fault' | 'volume', value: string): HTMLElement | null =>
  document.querySelector(`[data-board] [data-${attribute}="${CSS.escape(value)}"]`);

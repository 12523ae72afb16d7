import { distance } from 'fastest-levenshtein';
import { withoutPrefix } from '../kube/labels.ts';

/** The candidate that a mistyped name most likely meant. */
export function nearest(name: string, candidates: Iterable<string>): string | undefined {
  const typed = name.normalize('NFKC').toLowerCase().slice(0, 200);
  let best: string | undefined;
  let least = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    const known = candidate.toLowerCase();
    const edits = known.endsWith(`/${typed}`) ? 1 : distance(typed, known);
    if (edits < least && edits < typed.length) [best, least] = [candidate, edits];
  }
  return best;
}

/** A sentence to append, or nothing. */
export function didYouMean(name: string, candidates: Iterable<string>): string {
  const meant = nearest(name, candidates);
  return meant === undefined ? '' : ` Did you mean ${meant}?`;
}

/** The same for names that end in `namespace/name`, where the likeliest slip is the namespace. */
export function didYouMeanObject(name: string, candidates: readonly string[]): string {
  const meant = nearest(withoutPrefix(name), candidates.map(withoutPrefix));
  const found = candidates.find((each) => withoutPrefix(each) === meant);
  return found === undefined ? '' : ` Did you mean ${found}?`;
}

import type { NodeGroup } from '../../kube/capacity.ts';
import { NO_LABELS } from '../../kube/labels.ts';
import { compareText } from '../../kube/order.ts';
import { hasGuessedBounds } from '../assemble/nodeGroups.ts';
import { isLive } from '../kinds/reader.ts';
import { stringAt, type Written } from '../../kube/written.ts';
import { lacksNamespace } from './pieces.ts';

/** Where do these manifests go? The likeliest choice comes first, and stands unless it is answered. */
export interface NamespaceQuestion {
  readonly objects: readonly string[];
  readonly choices: readonly string[];
}

/** How far may this group shrink and grow? Unanswered, it keeps its size. */
export interface BoundsQuestion {
  readonly group: string;
  readonly size: number;
}

export interface BoundsAnswer {
  readonly group: string;
  readonly minSize: number;
  readonly maxSize: number;
}

const nameOf = (value: Written) => `${stringAt(value, ['kind'])}/${stringAt(value, ['metadata', 'name'])}`;
const namespacesOf = (values: readonly Written[]) =>
  [...new Set(values.map((value) => stringAt(value, ['metadata', 'namespace'])))].sort(compareText);

/** Only beside a dump does the answer matter. */
export function namespaceQuestion(newcomers: readonly Written[], others: readonly Written[]): NamespaceQuestion | null {
  const objects = newcomers.filter(lacksNamespace).map(nameOf);
  const live = [...others, ...newcomers].filter((value) => isLive(value) && stringAt(value, ['metadata', 'namespace']));
  if (objects.length === 0 || live.length === 0) return null;
  const wanted = new Set(objects);
  const twins = live.filter((value) => wanted.has(nameOf(value)));
  return { objects, choices: [...new Set([...namespacesOf(twins), 'default', ...namespacesOf(live)])] };
}

export const boundsQuestions = (groups: readonly NodeGroup[]): BoundsQuestion[] =>
  groups.filter(hasGuessedBounds).map(({ name, maxSize }) => ({ group: name, size: maxSize }));

export function withBounds(group: NodeGroup, answers: readonly BoundsAnswer[]): NodeGroup {
  const answer = hasGuessedBounds(group) && answers.find((each) => each.group === group.name);
  return answer ? { ...group, minSize: answer.minSize, maxSize: answer.maxSize, annotations: NO_LABELS } : group;
}

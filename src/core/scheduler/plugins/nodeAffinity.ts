import type { Node } from '../../kube/node.ts';
import { selectsNode, type PodSpec } from '../../kube/pod.ts';
import {
  describeExpression,
  expressionsOf,
  satisfies,
  termMatchesNode,
  type NodeSelectorTerm,
} from '../../kube/selector.ts';
import { refusalOf, scaleToHighest, type Plugin, type Trait } from '../plugin.ts';

const name = 'NodeAffinity';
const MISMATCH = refusalOf(name, "node(s) didn't match Pod's node affinity/selector");
const ENFORCED = refusalOf(name, "node(s) didn't match scheduler-enforced node affinity");
const CONFLICT = refusalOf(name, 'pod affinity terms conflict');

/** For the nodes outside `namedNodes`, which no filter is asked about. */
export const NOT_NAMED = refusalOf(name, `node(s) didn't satisfy plugin(s) [${name}]`);

/** The only nodes that the pod can go to, when each of its terms names some, as a DaemonSet's pod does. */
export function namedNodes({ requiredNodeAffinity: terms }: PodSpec): Set<string> | null {
  if (!terms?.length) return null;
  const names = new Set<string>();
  for (const { fields } of terms) {
    const lists = fields.filter(({ operator }) => operator === 'In').map(({ values }) => values);
    if (!lists[0]) return null;
    for (const node of lists[0]) if (lists.every((list) => list.includes(node))) names.add(node);
  }
  return names;
}

function unmetIn({ expressions, fields }: NodeSelectorTerm, node: Node): string[] {
  if (expressions.length + fields.length === 0) return ['an empty term'];
  return [
    ...expressions.filter((expression) => !satisfies(expression, node.labels.get(expression.key))),
    ...fields.filter((field) => !satisfies(field, node.name)),
  ].map(describeExpression);
}

/** Any one term would do, so the one that comes closest is reported. */
const unmetInClosest = (terms: readonly NodeSelectorTerm[] | null, node: Node): string[] =>
  terms?.map((term) => unmetIn(term, node)).sort((a, b) => a.length - b.length)[0] ?? [];

export const nodeAffinity: Plugin = {
  name,
  weight: 2,
  retryOn: ['nodeLabels'],

  filter({ pod: { spec }, args }) {
    const enforced = args.addedAffinity?.requiredNodeAffinity ?? null;
    if (spec.nodeSelector.size === 0 && !spec.requiredNodeAffinity && !enforced) return null;
    if (namedNodes(spec)?.size === 0)
      return { ...CONFLICT, cause: { type: 'nodeAffinity', unmet: ['two names at once'] } };
    return {
      refusal({ node }) {
        if (enforced && !enforced.some((term) => termMatchesNode(term, node))) return ENFORCED;
        return selectsNode(spec, node) ? null : MISMATCH;
      },
      cause({ node }) {
        const selector =
          spec.nodeSelector.size > 0 ? [{ expressions: expressionsOf(spec.nodeSelector), fields: [] }] : null;
        const unmet = [enforced, selector, spec.requiredNodeAffinity].flatMap((terms) => unmetInClosest(terms, node));
        return { type: 'nodeAffinity', unmet };
      },
    };
  },

  score({ pod, args }) {
    const preferences = pod.spec.preferredNodeAffinity.concat(args.addedAffinity?.preferredNodeAffinity ?? []);
    if (preferences.length === 0) return null;
    const preferredWeight: Trait = ({ node }) =>
      preferences.reduce((sum, { term, weight }) => (termMatchesNode(term, node) ? sum + weight : sum), 0);
    return {
      traits: () => [preferredWeight],
      write(nodes, scores) {
        scaleToHighest(nodes, scores, preferredWeight);
        return true;
      },
    };
  },
};

import { TaintCounts } from '../../cluster/counts/taintCounts.ts';
import { memoized } from '../../kube/memoized.ts';
import { blockingTaint, tolerates, type Taint } from '../../kube/taints.ts';
import { MAX_SCORE, refusalOf, scaleToHighest, type NodeScorer, type Plugin, type Trait } from '../plugin.ts';

const name = 'TaintToleration';
const TAINTED = refusalOf(name, 'node(s) had untolerated taint(s)');
const refusalNaming = memoized(({ key, value }: Taint) =>
  refusalOf(name, `node(s) had untolerated taint {${key}: ${value}}`),
);

const FULL_MARKS: NodeScorer = {
  write(nodes, scores) {
    scores.fill(MAX_SCORE, 0, nodes.length);
    return true;
  },
};

export const taintToleration: Plugin = {
  name,
  weight: 3,
  retryOn: [],

  filter({ cluster, pod }) {
    if (cluster.index(TaintCounts).hardTaints === 0) return null;
    const { tolerations } = pod.spec;
    const { hidesUntoleratedTaint } = cluster.settings.behaviours;
    return {
      refusal(info) {
        const taint = info.isTainted && blockingTaint(tolerations, info.node.taints);
        if (!taint) return null;
        return hidesUntoleratedTaint ? TAINTED : refusalNaming(taint);
      },
      cause: ({ node }) => ({ type: 'taint', taint: blockingTaint(tolerations, node.taints) as Taint }),
    };
  },

  score({ cluster, pod }) {
    if (cluster.index(TaintCounts).softTaints === 0) return FULL_MARKS;
    const untolerated: Trait = ({ node }) => {
      let count = 0;
      for (const taint of node.taints)
        if (taint.effect === 'PreferNoSchedule' && !tolerates(pod.spec.tolerations, taint)) count++;
      return count;
    };
    return {
      traits: () => [untolerated],
      write(nodes, scores) {
        scaleToHighest(nodes, scores, untolerated);
        for (let i = 0; i < nodes.length; i++) scores[i] = MAX_SCORE - scores[i]!;
        return true;
      },
    };
  },
};

import { Cluster } from '../cluster/cluster.ts';
import { populate } from '../cluster/populate.ts';
import { formatQuantity } from '../kube/resources.ts';
import { blockingTaint, describeTaint } from '../kube/taints.ts';
import { loadScenario } from '../scenario/load.ts';
import { findingsOf } from '../scheduler/fit.ts';
import type { ExplainedRefusal } from '../scheduler/verdict.ts';
import { describedScenario } from './describedScenario.ts';
import type { ReasonName } from './filterReasons.ts';
import type { Paste } from './read/paste.ts';
import type { NodeFacts } from './schedulerCauses.ts';
import type { DescribedBoard } from './types.ts';

interface Verdict {
  readonly name: string;
  readonly findings: readonly ExplainedRefusal[];
}

/** Memory in Ki or bytes is hard to read, so it is rounded down to Mi. */
const amount = (resource: string, size: number) =>
  formatQuantity(
    resource,
    Math.max(0, /memory|storage/.test(resource) && size > 2 ** 20 ? size - (size % 2 ** 20) : size),
  );

function failureOf({ cause, reasons }: ExplainedRefusal): string {
  switch (cause.type) {
    case 'cordoned':
      return 'cordoned';
    case 'taint':
      return `taint ${describeTaint(cause.taint)}`;
    case 'nodeAffinity':
      return `lacks ${cause.unmet.join(', ')}`;
    case 'port':
      return `port ${cause.port.port} is taken`;
    case 'room':
      return cause.short
        .map(({ resource, wanted, free }) =>
          resource === 'pods'
            ? 'at its pod limit'
            : `${amount(resource, free)} ${resource} free (it needs ${amount(resource, wanted)})`,
        )
        .join(' and ');
    case 'skew':
      return `skew ${cause.count + cause.self - cause.min} in ${cause.domain}, over maxSkew ${cause.maxSkew}`;
    case 'missingLabel':
      return `lacks ${cause.key}`;
    default:
      return reasons.join(', ');
  }
}

/** For each reason, the numbers of a node that fell on it: for room, the one that came nearest. */
function figuresOf(verdicts: readonly Verdict[]): Map<ReasonName, string> {
  const figures = new Map<ReasonName, string>();
  let nearest = -Infinity;
  for (const { name, findings } of verdicts) {
    const [first] = findings;
    if (first?.cause.type === 'nodeAffinity') figures.set('selector', `${name}, for one, ${failureOf(first)}.`);
    if (first?.cause.type === 'skew') figures.set('spread', `On ${name} it would make a ${failureOf(first)}.`);
    if (first?.cause.type !== 'room') continue;
    const share = Math.min(...first.cause.short.map(({ wanted, free }) => free / wanted));
    if (share <= nearest || first.cause.short.some(({ resource }) => resource === 'pods')) continue;
    nearest = share;
    figures.set('insufficient', `The nearest is ${name}, with ${failureOf(first)}.`);
  }
  return figures;
}

/** Rebuilds the described cluster, and runs every filter for the Pending pod with this key, if there is one. */
export function boardOf(
  paste: Paste,
  podKey: string | null,
): { board: DescribedBoard; facts: NodeFacts | null } | { error: string } {
  const { text: scenario, notShown } = describedScenario(paste);
  const loaded = loadScenario([{ name: 'described', text: scenario }]);
  if (!loaded.ok) return { error: loaded.errors[0]?.message ?? '' };
  const cluster = new Cluster(loaded.scenario.settings);
  populate(cluster, loaded.scenario.objects);
  const pod = cluster.pendingPods().find(({ key }) => key === podKey);
  const findingsOn = pod && findingsOf(cluster, pod);
  const verdicts = cluster.nodes.map((info) => ({ name: info.name, findings: findingsOn?.(info) ?? [] }));
  const nodes = verdicts.map(({ name, findings }) => ({ name, failures: findings.map(failureOf) }));
  const board = { scenario, notShown, pod: pod?.key ?? null, nodes };
  if (!pod) return { board, facts: null };
  const taints = cluster.nodes.flatMap(({ node }) =>
    node.unschedulable ? [] : (blockingTaint(pod.spec.tolerations, node.taints)?.key ?? []),
  );
  return { board, facts: { taints: [...new Set(taints)], figures: figuresOf(verdicts) } };
}

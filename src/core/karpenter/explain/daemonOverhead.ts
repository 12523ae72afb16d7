import { countedDaemon, type CountedDaemon } from '../../cluster/daemons.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { isDaemon } from '../../cluster/pod.ts';
import { CAPACITY_TYPE, NODE_POOL, ZONE } from '../../kube/labels.ts';
import type { Ref } from '../../kube/meta.ts';
import { requestsOf } from '../../kube/resources.ts';
import type { Expression } from '../../kube/selector.ts';
import type { Context } from '../context.ts';
import { requiredAlternatives } from '../requirements/podRequirements.ts';
import { intersects, unmetKey, withCurrentKeys } from '../requirements/requirements.ts';
import { fitsIn, NO_LOAD, plus } from '../solver/load.ts';
import type { Machine } from '../solver/machines.ts';
import type { Daemon, PoolTemplate } from '../solver/poolTemplate.ts';

/** Karpenter keeps the same room for DaemonSets on every new node of a pool, which is not what each node then runs. */
export interface NodeOverhead {
  readonly counted: readonly CountedDaemon[];
  /** Counted, though they do not run on this node. */
  readonly absent: readonly Ref[];
  /** They run here, but select a label that Karpenter could not foresee. */
  readonly unforeseen: readonly Ref[];
  /** A type that would hold the node's pods, but for DaemonSets that would not run on it. */
  readonly cheaper: {
    readonly type: string;
    readonly price: number;
    readonly needless: readonly Ref[];
    /** What a pool must require, for those DaemonSets to be left out of its sum. */
    readonly requirements: readonly Expression[];
  } | null;
}

export const countedIn = ({ daemons }: PoolTemplate): CountedDaemon[] =>
  daemons.map(({ ref, spec }) => countedDaemon(ref, spec));

/** The machine's own value of each key that rules these DaemonSets out. */
function requirementsAgainst(daemons: readonly Daemon[], { requirements }: Machine): Expression[] {
  const clashes = daemons.flatMap(({ alternatives }) =>
    alternatives.flatMap((wanted) => [...wanted].filter((entry) => !intersects(requirements, [entry]))),
  );
  return [...new Set(clashes.map(([key]) => key))].map((key) => {
    const values = [...(requirements.get(key)?.values ?? [])];
    return { key, operator: values.length > 0 ? 'In' : 'DoesNotExist', values };
  });
}

function cheaperType(
  { machines, daemons, overhead }: PoolTemplate,
  { node, pods }: NodeInfo,
  price: number,
): NodeOverhead['cheaper'] {
  const own = pods.filter((pod) => !isDaemon(pod));
  const load = own.reduce((sum, { spec }) => plus(sum, requestsOf(spec.requests)), NO_LOAD);
  const counted = plus(load, overhead);
  const wishes = [...new Set(own.map(({ spec }) => spec))].map(requiredAlternatives);
  const [zone, capacityType] = [node.labels.get(ZONE), node.labels.get(CAPACITY_TYPE)];
  let best: NodeOverhead['cheaper'] = null;
  for (const machine of own.length > 0 ? machines : []) {
    if (!fitsIn(load, machine.room) || fitsIn(counted, machine.room)) continue;
    const cost = machine.offerings.find(
      (each) => each.zone === zone && each.capacityType === capacityType,
    )?.pricePerHour;
    const suits = (alternatives: Daemon['alternatives']) =>
      alternatives.some((wanted) => intersects(machine.requirements, wanted));
    if (cost === undefined || cost >= (best?.price ?? price) || !wishes.every(suits)) continue;
    const needless = daemons.filter(({ alternatives }) => !suits(alternatives));
    const needed = daemons.filter(({ alternatives }) => suits(alternatives));
    const withNeeded = needed.reduce((sum, daemon) => plus(sum, daemon.load), load);
    if (fitsIn(withNeeded, machine.room))
      best = {
        type: machine.name,
        price: cost,
        needless: needless.map(({ ref }) => ref),
        requirements: requirementsAgainst(needless, machine),
      };
  }
  return best;
}

/** Null for a node that is in no pool. */
export function nodeOverhead(context: Context, info: NodeInfo): NodeOverhead | null {
  const { templates, daemons } = context.supply();
  const template = templates.find(({ pool }) => pool.name === info.node.labels.get(NODE_POOL));
  if (!template) return null;
  const labels = withCurrentKeys(info.node.labels);
  const present = new Set(
    info.pods.filter(isDaemon).map(({ namespace, owner }) => `DaemonSet/${namespace}/${owner?.name}`),
  );
  return {
    counted: countedIn(template),
    absent: template.daemons
      .filter(({ alternatives }) => alternatives.every((wanted) => unmetKey(labels, wanted) !== undefined))
      .map(({ ref }) => ref),
    unforeseen: daemons
      .map(({ ref }) => ref)
      .filter((ref) => present.has(ref) && !template.daemons.some((daemon) => daemon.ref === ref)),
    cheaper:
      template.daemons.length > 0 ? cheaperType(template, info, context.cloud.pricePerHour(info.name) ?? 0) : null,
  };
}

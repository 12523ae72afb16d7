import type { NodePool } from '../../kube/capacity.ts';
import { amountOf } from '../../kube/resources.ts';
import type { Millis } from '../../kube/time.ts';
import type { Context } from '../context.ts';
import { allowanceOf, windowOf } from '../disruption/budgets.ts';
import { intersects } from '../requirements/requirements.ts';
import { limitsUsed } from '../solver/limits.ts';
import { offeringTest } from '../solver/machines.ts';
import { snapshotOf } from '../solver/snapshot.ts';
import type { PoolSupply } from '../supply.ts';
import { countedIn } from './daemonOverhead.ts';

interface Shortage {
  readonly zone: string;
  readonly capacityType: string;
  readonly types: string[];
  readonly until: Millis;
}

/** The unavailable offerings that the pool could otherwise launch, gathered by zone, capacity type and end. */
function shortagesOf({ state }: Context, { machines, templates }: PoolSupply, pool: NodePool): Shortage[] {
  const requirements = templates.find((template) => template.pool === pool)?.requirements ?? new Map();
  const allowed = offeringTest(requirements);
  const usable = new Set(
    machines
      .get(pool.name)
      ?.filter((each) => intersects(each.requirements, requirements))
      .map(({ name }) => name),
  );
  const gathered = new Map<string, Shortage>();
  for (const { instanceType, zone, capacityType, until } of state.unavailable.values()) {
    if (!usable.has(instanceType) || !allowed({ zone, capacityType })) continue;
    const key = `${zone} ${capacityType} ${until}`;
    if (!gathered.has(key)) gathered.set(key, { zone, capacityType, until, types: [] });
    gathered.get(key)?.types.push(instanceType);
  }
  return [...gathered.values()];
}

export function poolStory(context: Context, pool: NodePool) {
  const { cluster, cloud, state } = context;
  const snapshot = snapshotOf(context);
  const used = limitsUsed(pool, snapshot.stateNodes);
  const claims = [...state.claims.values()].filter((claim) => claim.pool === pool.name);
  const template = snapshot.templates.find((each) => each.pool === pool);
  const solves = new Map(claims.flatMap(({ order }) => (order ? [[order.solve.number, order.solve] as const] : [])));
  return {
    type: 'pool' as const,
    nodes: claims.filter(({ joined }) => joined).length,
    booting: claims.filter(({ joined }) => !joined).length,
    price: claims.reduce((sum, { name }) => sum + (cloud.pricePerHour(name) ?? 0), 0),
    types: template?.machines.length ?? 0,
    daemons: template ? countedIn(template) : [],
    limits: [...pool.limits].map(([resource, limit]) => ({ resource, limit, used: amountOf(used, resource) })),
    budgets: pool.budgets.map((budget) => ({ ...budget, ...windowOf(cluster, budget) })),
    allowed: (['Empty', 'Drifted', 'Underutilized'] as const).map((reason) => ({
      reason,
      left: allowanceOf(context, pool, reason).left,
    })),
    shortages: shortagesOf(context, snapshot, pool),
    /** Those that made its present nodes, newest first. */
    solves: [...solves.values()].reverse(),
  };
}

export type PoolStory = ReturnType<typeof poolStory>;

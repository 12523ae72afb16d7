import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import { removeTaint } from '../../cluster/nodeOperations.ts';
import { isDaemon } from '../../cluster/pod.ts';
import { setTimer } from '../../cluster/timers.ts';
import type { NodePool } from '../../kube/capacity.ts';
import { INITIALIZED, NODE_GROUP, NODE_POOL, REGISTERED, withLabels } from '../../kube/labels.ts';
import type { Millis } from '../../kube/time.ts';
import { markUnconsolidated, type Context } from '../context.ts';
import type { Claim, Order } from '../state.ts';
import { checkDrift, isOutdated, templateDigest } from './drift.ts';

function addClaim(context: Context, name: string, pool: NodePool, createdAt: Millis, order: Order | null): Claim {
  const { cluster, state } = context;
  const { taints, startupTaints, expireAfter, terminationGracePeriod } = pool;
  const claim: Claim = {
    name,
    pool: pool.name,
    createdAt,
    order,
    taints,
    startupTaints,
    templateDigest: templateDigest(cluster, pool),
    expireAfter,
    terminationGracePeriod,
    launch: null,
    joined: false,
    initialized: false,
    lastPodEvent: createdAt,
    nextPodEventFrom: 0,
    nominatedUntil: -1,
    driftedSince: null,
    leaving: null,
    verdict: null,
    status: null,
  };
  state.claims.set(name, claim);
  cluster.noteChange();
  setTimer(state.timers, Math.max(cluster.now, createdAt + expireAfter), { type: 'expire', claim: name });
  return claim;
}

export function openClaim(context: Context, order: Order): Claim {
  const { cluster, state } = context;
  const name = cluster.nextName('node', order.pool, (taken) => state.claims.has(taken) || Boolean(cluster.node(taken)));
  state.unlaunched.add(name);
  return addClaim(context, name, cluster.objects.get('NodePool', order.pool) as NodePool, cluster.now, order);
}

export function forgetClaim(context: Context, name: string): void {
  const { cluster, state } = context;
  state.claims.delete(name);
  state.unlaunched.delete(name);
  state.draining.delete(name);
  state.muted.Node.delete(name);
  state.muted.NodeClaim.delete(name);
  cluster.noteChange();
  markUnconsolidated(context);
}

export function terminateClaim(context: Context, name: string): void {
  context.cloud.terminate(name);
  forgetClaim(context, name);
}

function addLabel({ cluster }: Context, name: string, key: string): void {
  const labels = cluster.node(name)?.node.labels;
  if (labels && !labels.has(key)) cluster.updateNode(name, { labels: withLabels(labels, [[key, 'true']]) });
}

/** Its startup taints are lifted, as the agents that they wait for would lift them. */
export function initialize(context: Context, claim: Claim): void {
  const { cluster } = context;
  for (const { key, effect } of claim.startupTaints) removeTaint(cluster, claim.name, key, effect);
  addLabel(context, claim.name, INITIALIZED);
  claim.initialized = true;
  claim.lastPodEvent = cluster.now;
  cluster.noteChange();
  markUnconsolidated(context);
}

function join(context: Context, claim: Claim): void {
  const { cluster, state } = context;
  claim.joined = true;
  claim.launch = null;
  addLabel(context, claim.name, REGISTERED);
  if (claim.startupTaints.length === 0) initialize(context, claim);
  else setTimer(state.timers, cluster.now + cluster.settings.podStartup, { type: 'initialize', claim: claim.name });
}

function adopt(context: Context, { node, pods }: NodeInfo): Claim | undefined {
  const pool = context.cluster.objects.get('NodePool', node.labels.get(NODE_POOL) ?? '');
  if (!pool || node.labels.has(NODE_GROUP)) return undefined;
  const claim = addClaim(context, node.name, pool, node.createdAt, null);
  claim.joined = claim.initialized = true;
  if (isOutdated(node, pool)) claim.templateDigest = 'outdated';
  if (!node.live) for (const key of [REGISTERED, INITIALIZED]) addLabel(context, node.name, key);
  for (const pod of pods) if (!isDaemon(pod)) claim.lastPodEvent = Math.max(claim.lastPodEvent, pod.boundAt ?? 0);
  return claim;
}

/** Brings a node's claim into line with the node: it may have joined, gone, changed, or be a written-out one. */
export function followNode(context: Context, name: string): void {
  const info = context.cluster.node(name);
  const claim = context.state.claims.get(name) ?? (info && adopt(context, info));
  if (!claim) return;
  if (info && !claim.joined) join(context, claim);
  if (info) checkDrift(context, claim, info.node.labels);
  else if (claim.joined) forgetClaim(context, name);
}

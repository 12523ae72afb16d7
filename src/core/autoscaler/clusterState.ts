import type { CloudInstance, InstanceError } from '../cloud/cloudProvider.ts';
import { groupBy } from '../kube/groupBy.ts';
import { NO_LABELS } from '../kube/labels.ts';
import { formatGoDuration } from '../kube/time.ts';
import { resetAt } from './backoff.ts';
import { askCloud, type AutoscalingContext, type Group } from './context.ts';
import { statusEvent } from './events.ts';
import { dropBackoff, missingNodes, recordFailure } from './health.ts';

/** Brings a group's memory up to date with its instances: overdue ones, stale backoff, its request, failed ones. */
export function updateClusterState(context: AutoscalingContext, group: Group): void {
  const { cloud, cluster, clock } = context;
  const instances = cloud.instances(group.id);
  const { backoff } = group.memory;
  group.listed = instances.length;
  findOverdue(context, group, instances);
  if (backoff && clock.isAfter(resetAt(cluster.settings, backoff))) dropBackoff(context, group, 'timeout');
  settleRequest(context, group);
  noticeFailures(context, group, instances);
}

function findOverdue({ clock }: AutoscalingContext, group: Group, instances: readonly CloudInstance[]): void {
  const registered = new Set(group.nodes.map(({ providerId }) => providerId));
  const before = group.memory.unregisteredSince;
  group.memory.unregisteredSince = new Map();
  for (const { id, state } of instances) {
    if (state === 'deleting' || registered.has(id)) continue;
    const since = before.get(id) ?? clock.now;
    group.memory.unregisteredSince.set(id, since);
    if (clock.isAfter(since + group.flags['max-node-provision-time'])) group.overdue.push(id);
  }
}

function settleRequest(context: AutoscalingContext, group: Group): void {
  const { cloud, cluster, clock } = context;
  const { id, memory, flags } = group;
  const { request } = memory;
  if (!request) return;
  if (missingNodes(group) === 0) {
    memory.request = null;
    if (cluster.settings.backoffRule === '2018') dropBackoff(context, group, 'success');
  } else if (clock.isAfter(request.at + flags['max-node-provision-time'])) {
    memory.request = null;
    const message = `Nodes added to group ${id} failed to register within ${formatGoDuration(clock.now - request.at)}`;
    statusEvent(context, 'ScaleUpTimedOut', message);
    recordFailure(context, group, { errorClass: 'Other', errorCode: 'timeout', message });
    const refusal = askCloud(context, () => cloud.decreaseTargetSize(id, -request.count));
    group.target = cloud.targetSize(id);
    if (refusal === null) return;
    const text = `Failed to decrease target size for group ${id} after scale-up timeout: ${refusal}`;
    statusEvent(context, 'FailedToRevertScaleUp', text);
  }
}

function noticeFailures(context: AutoscalingContext, group: Group, instances: readonly CloudInstance[]): void {
  const { memory } = group;
  const fresh: InstanceError[] = [];
  for (const { id, state, error } of instances) {
    if (state !== 'creating' || !error) continue;
    group.failed.push(id);
    if (!memory.noticed.has(id)) fresh.push(error);
  }
  memory.noticed = new Set(group.failed);
  for (const [code, errors] of groupBy(fresh, ({ errorClass, errorCode }) => `${errorClass}.${errorCode}`)) {
    const count = errors.length;
    const sources = [...new Set(errors.map(({ message }) => message))].join('; ');
    const text = `Failed adding ${count} nodes to group ${group.id} due to ${code}; source errors: ${sources}`;
    statusEvent(context, 'ScaleUpFailed', text);
    const { request } = memory;
    memory.request = request && request.count > count ? { ...request, count: request.count - count } : null;
    recordFailure(context, group, errors.at(-1)!);
  }
}

/** Returns whether the cloud deleted any. */
export function deleteInstances(context: AutoscalingContext, group: Group, ids: readonly string[]): boolean {
  const standIns = ids.map((id) => ({ name: id, providerId: id, labels: NO_LABELS }));
  if (ids.length === 0 || askCloud(context, () => context.cloud.deleteNodes(group.id, standIns)) !== null) return false;
  const gone = new Set(ids);
  group.target = context.cloud.targetSize(group.id);
  group.listed -= ids.length;
  group.overdue = group.overdue.filter((id) => !gone.has(id));
  group.failed = group.failed.filter((id) => !gone.has(id));
  return true;
}

export function deleteOverdue(context: AutoscalingContext, group: Group): void {
  const ids = group.overdue.slice(0, Math.max(0, group.target - group.minSize));
  if (!deleteInstances(context, group, ids)) return;
  for (const id of ids) statusEvent(context, 'DeleteUnregistered', `Removed unregistered node ${id}`);
}

/** Lowers a target that the cloud has left unmet for the whole provision time. Returns whether it tried. */
export function mendTarget(context: AutoscalingContext, { id, target, listed, memory, flags }: Group): boolean {
  if (target <= listed) {
    memory.short = null;
    return false;
  }
  if (memory.short?.target !== target || memory.short.listed !== listed)
    memory.short = { target, listed, since: context.clock.now };
  if (!context.clock.isAfter(memory.short.since + flags['max-node-provision-time'])) return false;
  askCloud(context, () => context.cloud.decreaseTargetSize(id, listed - target));
  return true;
}

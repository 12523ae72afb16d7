import { quotaFacts } from '../../cluster/admission/quotas.ts';
import type { Cluster } from '../../cluster/cluster.ts';
import { podsOfWorkload } from '../../cluster/ownership.ts';
import { specOf } from '../../cluster/spread.ts';
import { usersOf } from '../../controllers/storage/claims.ts';
import type { LessonGoal } from '../../kube/lesson.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import { groupNameOf } from '../../kube/node.ts';
import { allTerms, STARTUP_ANNOTATION } from '../../kube/pod.ts';
import type { Resources } from '../../kube/resources.ts';
import type { Action, Scenario } from '../../kube/scenario.ts';
import { selects, type Selector } from '../../kube/selector.ts';
import { formatClock } from '../../kube/time.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { sameData } from '../../simulation/view/sameData.ts';

/** Where a fault strikes and for how long. Its kind is left out: having the cloud report its error is a real cure. */
function reachOf(action: Action): string {
  if (action.type === 'replaceNodes' || action.type === 'retireNodes') return action.nodeGroup;
  if (action.type === 'outage') return JSON.stringify([action.zone, action.node, action.lasts]);
  if (action.type !== 'cloudFault') return '';
  const { nodeGroup, zone, instanceType, capacityType, lasts } = action.fault;
  return JSON.stringify([nodeGroup, zone, instanceType, capacityType, lasts]);
}

function missingEvents(scenario: Scenario, original: Scenario, { keep }: LessonGoal): string[] {
  return keep.events.flatMap((kept) => {
    const reachesIn = ({ events }: Scenario) =>
      events
        .filter(({ at, action }) => at === kept.at && action.type === kept.action)
        .map(({ action }) => reachOf(action));
    const [name, reaches] = [`the ${kept.action} event at ${formatClock(kept.at)}`, reachesIn(scenario)];
    if (reaches.length === 0) return name;
    return reachesIn(original).every((reach) => reaches.includes(reach)) ? [] : `${name} as it was`;
  });
}

const selectsAny = (selector: Selector | null, pods: Iterable<{ labels: ReadonlyMap<string, string> }>) =>
  selector !== null && selector.expressions.length > 0 && [...pods].some(({ labels }) => selects(selector, labels));

/** The workload's rules of the kept sort. One is `idle` unless it counts the workload's own pods or, for an anti-affinity, some pod. */
export function rulesOf(cluster: Cluster, { workload, key, hard }: LessonGoal['keep']['rules'][number]) {
  const spec = specOf(cluster, workload);
  if (!spec) return [];
  const spreads = spec.spread.filter(({ whenUnsatisfiable }) => !hard || whenUnsatisfiable === 'DoNotSchedule');
  const terms = hard ? spec.antiAffinity.required : allTerms(spec.antiAffinity);
  return [
    ...spreads.map((rule) => ({ ...rule, idle: !selectsAny(rule.selector, podsOfWorkload(cluster, workload)) })),
    ...terms.map((rule) => ({ ...rule, idle: !selectsAny(rule.selector, cluster.pods.values()) })),
  ].filter(({ topologyKey }) => topologyKey === (key ?? topologyKey));
}

/** `idle` for a workload with no replicas, or a budget, claim or quota that no pod has. */
function stateOf(cluster: Cluster, ref: Ref): 'gone' | 'idle' | 'there' {
  const object = cluster.objects.find(ref);
  if (!object)
    return (cluster.pods.get(ref.replace(/^Pod\//, '')) ?? cluster.node(ref.replace(/^Node\//, ''))) ? 'there' : 'gone';
  if (object.kind === 'PodDisruptionBudget')
    return selectsAny(object.selector, cluster.pods.values()) ? 'there' : 'idle';
  if (object.kind === 'PersistentVolumeClaim') return usersOf(cluster, ref).length > 0 ? 'there' : 'idle';
  if (object.kind === 'ResourceQuota')
    return quotaFacts(cluster, object).lines.some(({ used }) => used > 0) ? 'there' : 'idle';
  return 'replicas' in object && object.replicas === 0 ? 'idle' : 'there';
}

/** What each kind of machine offers, how soon, and at what price. */
function machinesOf({ objects, nodes }: Cluster): string[] {
  const sizeOf = (allocatable: Resources) => `${allocatable.get('cpu')} ${allocatable.get('memory')}`;
  return [
    ...objects
      .all('NodeGroup')
      .map((group) => `${sizeOf(group.template.allocatable)} ${group.bootTime} ${group.pricePerHour}`),
    ...objects.all('NodePool').map(({ name }) => name),
    ...nodes.flatMap(({ node }) => (groupNameOf(node) || objects.count('NodePool') > 0 ? [] : node.name)),
  ];
}

/** A load, and the delays that it races against, are the question: to change them is no answer. */
function missingOfLoad(cluster: Cluster, start: Cluster): string[] {
  if (start.settings.load.length === 0) return [];
  const startupOf = ({ settings, objects }: Cluster, workload: Ref) => {
    const object = objects.find(workload);
    const own = object && 'minReady' in object ? object.template.annotations.get(STARTUP_ANNOTATION) : undefined;
    return [own ?? settings.podStartup, settings.podTiming];
  };
  const machines = machinesOf(start);
  const missing = start.settings.load.flatMap((load) => {
    const { name } = parseRef(load.workload);
    return [
      ...(cluster.settings.load.some((each) => sameData(each, load)) ? [] : [`${name}’s load as it was`]),
      ...(sameData(startupOf(cluster, load.workload), startupOf(start, load.workload))
        ? []
        : [`${name}’s start-up time as it was`]),
    ];
  });
  if (machinesOf(cluster).some((each) => !machines.includes(each)))
    missing.push('the machines’ size, boot time and price as they were');
  return [...new Set(missing)];
}

const resourcesOf = (cluster: Cluster, workload: Ref) =>
  specOf(cluster, workload)?.containers.map(({ requests, limits }) => [requests, limits]);

/** A real claim cannot change these: one with others is a new, empty disk. */
function termsOfClaim({ objects }: Cluster, ref: Ref): string {
  const claim = objects.find(ref);
  return claim?.kind === 'PersistentVolumeClaim' ? `${claim.storageClassName} ${claim.accessModes.join()}` : '';
}

/** What the goal keeps, and `scenario` has lost since it was `original`. */
export function missingOf(scenario: Scenario, original: Scenario, goal: LessonGoal): string[] {
  const clusterOf = (of: Scenario) => new Simulation(of).runUntil(goal.by).cluster;
  const [cluster, start] = [clusterOf(scenario), clusterOf(original)];
  const objects = goal.keep.objects.flatMap((ref) => {
    const [state, { kind, name }] = [stateOf(cluster, ref), parseRef(ref)];
    if (state === 'gone') return `${kind} ${name}`;
    if (termsOfClaim(cluster, ref) !== termsOfClaim(start, ref)) return `${kind} ${name} as it was`;
    return state === 'idle' && stateOf(start, ref) === 'there' ? `the pods of ${kind} ${name}` : [];
  });
  // A lesson may start with a selector that is wrong, and the learner is not to blame for that one.
  const hasRule = (kept: LessonGoal['keep']['rules'][number]) =>
    rulesOf(cluster, kept).some(
      ({ idle, selector }) => !idle || rulesOf(start, kept).some((rule) => sameData(rule.selector, selector)),
    );
  const rules = goal.keep.rules
    .filter((rule) => !hasRule(rule))
    .map(
      ({ workload, key, hard }) => `${parseRef(workload).name}’s ${hard ? 'hard ' : ''}rule${key ? ` on ${key}` : ''}`,
    );
  const resources = goal.keep.resources
    .filter((workload) => !sameData(resourcesOf(cluster, workload), resourcesOf(start, workload)))
    .map((workload) => `${parseRef(workload).name}’s requests and limits as they were`);
  return [
    ...objects,
    ...rules,
    ...resources,
    ...missingOfLoad(cluster, start),
    ...missingEvents(scenario, original, goal),
  ];
}

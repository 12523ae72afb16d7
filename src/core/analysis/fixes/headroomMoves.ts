import type { Cluster } from '../../cluster/cluster.ts';
import { ZONE } from '../../kube/labels.ts';
import { parseRef, refOf, type Ref } from '../../kube/meta.ts';
import { groupNameOf } from '../../kube/node.ts';
import { mayRunOn } from '../../kube/pod.ts';
import { boundFields, targetField } from '../../kube/scalerFields.ts';
import { loadOf, type Scaler } from '../../kube/scalers.ts';
import { formatDuration, MINUTE, SECOND } from '../../kube/time.ts';
import { mappingAt, textAt } from '../../kube/written.ts';
import { definitionOf } from '../../scenario/edits/definitions.ts';
import { writtenQuantities } from '../../scenario/import/write.ts';
import { scalerOf } from '../../shortfall/podCapacity.ts';
import { launchLabels } from '../../cloud/scalingGroups.ts';
import type { Simulation } from '../../simulation/simulation.ts';
import { counted } from '../words.ts';
import { growthMoves } from './growthMoves.ts';
import { batch, bothOf, patch, type Move } from './move.ts';
import { specPath, subjectOf, type Subject } from './subject.ts';

/** One remedy in growing steps. */
export type Remedy = readonly Move[];

const MOST_STEPS = 32;
/** Low enough to be preempted by any ordinary pod, and high enough that the Cluster Autoscaler adds nodes for it. */
const PLACEHOLDER_PRIORITY = -1;

/** Whole numbers above `from`, up to `to`. */
function countsUpTo(from: number, to: number): number[] {
  const steps = Math.min(MOST_STEPS, Math.max(0, to - from));
  return Array.from({ length: steps }, (_, index) => from + Math.ceil(((index + 1) * (to - from)) / steps));
}

/** The pods that the highest demand takes. */
function podsAtPeak({ cluster, actors }: Simulation, workload: Ref): number {
  const needs = cluster.settings.load.map((load, index) => {
    const perPod = load.workload === workload && actors.shortfall?.state[index]?.supply?.perPod;
    return perPod ? load.points.reduce((peak, { total }) => Math.max(peak, total), 0) / perPod : 0;
  });
  return Math.ceil(Math.max(...needs));
}

function minimumRemedy(scaler: Scaler, most: number): Remedy {
  const [minField, maxField] = boundFields(scaler);
  return countsUpTo(scaler.minReplicas, most).map((count) => ({
    title: `Raise ${minField} from ${scaler.minReplicas} to ${count}${count > scaler.maxReplicas ? `, and ${maxField} with it` : ''}`,
    edit: patch(
      refOf(scaler),
      [['spec', minField], count],
      ...(count > scaler.maxReplicas ? [[['spec', maxField], count] as const] : []),
    ),
  }));
}

function maximumRemedy(scaler: Scaler, most: number): Remedy {
  const [, field] = boundFields(scaler);
  return countsUpTo(scaler.maxReplicas, most).map((count) => ({
    title: `Raise ${field} from ${scaler.maxReplicas} to ${count}`,
    edit: patch(refOf(scaler), [['spec', field], count]),
  }));
}

function targetRemedies({ settings }: Cluster, scaler: Scaler): Remedy[] {
  return scaler.metrics.flatMap((metric, index) => {
    const field = targetField(scaler, index);
    if (!field || !loadOf(settings.load, scaler.target, metric)) return [];
    const isPercentage = metric.targetType === 'Utilization';
    const step = isPercentage ? 5 : 1;
    const shown = (target: number) => `${field.valueOf(target)}${isPercentage ? '%' : ''}`;
    const targets = [0.9, 0.8, 0.7, 0.6, 0.55, 0.5, 0.4, 0.3, 0.2].map(
      (part) => step * Math.floor(Number((metric.target * part).toPrecision(2)) / step),
    );
    return [
      [...new Set(targets)]
        .filter((target) => target > 0)
        .map((target) => ({
          title: `Lower the ${metric.loadName} target from ${shown(metric.target)} to ${shown(target)}`,
          edit: patch(refOf(scaler), [['spec', ...field.path], field.valueOf(target)]),
        })),
    ];
  });
}

function behaviorRemedies(text: string, cluster: Cluster, scaler: Scaler): Remedy[] {
  // That version of the API has no field for it.
  if (textAt(definitionOf(text, refOf(scaler), cluster.now)?.object, ['apiVersion']) === 'autoscaling/v1') return [];
  const path = [
    'spec',
    ...(scaler.kind === 'ScaledObject' ? ['advanced', 'horizontalPodAutoscalerConfig'] : []),
    'behavior',
  ];
  const policies = [{ type: 'Pods', value: scaler.maxReplicas, periodSeconds: 15 }];
  const window = scaler.behavior?.scaleDown.window ?? 5 * MINUTE;
  const atOnce = {
    title: 'Let it scale up at once, with no window or rate limit',
    caution: 'A brief blip in the metric then adds pods too.',
    edit: patch(refOf(scaler), [
      [...path, 'scaleUp'],
      { stabilizationWindowSeconds: 0, selectPolicy: 'Max', policies },
    ]),
  };
  const longerWindows = [10, 15, 20, 30, 45, 60]
    .map((minutes) => minutes * MINUTE)
    .filter((longer) => longer > window)
    .map((longer) => ({
      title: `Wait ${formatDuration(longer)} before scaling down`,
      edit: patch(refOf(scaler), [[...path, 'scaleDown', 'stabilizationWindowSeconds'], longer / SECOND]),
    }));
  return [[atOnce], longerWindows];
}

function placeholderRemedy(subject: Subject, most: number): Remedy {
  const { cluster, ref, written, spec } = subject;
  const { namespace, name: own } = parseRef(ref);
  const name = `${own.slice(0, 50)}-placeholder`;
  if (cluster.objects.get('Deployment', name, namespace) || spec.requests.size === 0) return [];
  const { nodeSelector, tolerations, affinity } = mappingAt(written, specPath(subject));
  const { nodeAffinity } = mappingAt(affinity, []);
  const labels = { app: name };
  const amounts = writtenQuantities(spec.requests);
  const extended = Object.entries(amounts).filter(([resource]) => /\/|^hugepages/.test(resource));
  const priorityClass = {
    apiVersion: 'scheduling.k8s.io/v1',
    kind: 'PriorityClass',
    metadata: { name },
    value: PLACEHOLDER_PRIORITY,
    preemptionPolicy: 'Never',
  };
  const template = {
    metadata: { labels },
    spec: {
      priorityClassName: name,
      terminationGracePeriodSeconds: 0,
      ...(nodeSelector !== undefined && { nodeSelector }),
      ...(tolerations !== undefined && { tolerations }),
      ...(nodeAffinity !== undefined && { affinity: { nodeAffinity } }),
      topologySpreadConstraints: [
        { maxSkew: 1, topologyKey: ZONE, whenUnsatisfiable: 'ScheduleAnyway', labelSelector: { matchLabels: labels } },
      ],
      containers: [
        {
          name: 'pause',
          image: 'registry.k8s.io/pause:3.10',
          resources: { requests: amounts, ...(extended.length > 0 && { limits: Object.fromEntries(extended) }) },
        },
      ],
    },
  };
  return countsUpTo(0, most).map((replicas) => ({
    title: `Hold room with ${counted(replicas, 'placeholder pod')}`,
    caution: 'They give way to any ordinary pod, so other workloads may take the room first.',
    edit: batch([
      { type: 'add', object: priorityClass },
      {
        type: 'add',
        object: {
          apiVersion: 'apps/v1',
          kind: 'Deployment',
          metadata: { name, ...(namespace !== 'default' && { namespace }) },
          spec: { replicas, selector: { matchLabels: labels }, template },
        },
      },
    ]),
  }));
}

/** Spare nodes are dealt out in turn to the groups that the pods can use. `cluster` is at time 0. */
function spareNodeRemedy({ cluster, spec }: Subject, most: number): Remedy {
  const groups = cluster.objects.all('NodeGroup').flatMap((group) => {
    const suits = mayRunOn(spec, { ...group.template, name: '', labels: launchLabels(group, group.zones[0]) });
    return suits ? { group, nodes: cluster.nodes.filter(({ node }) => groupNameOf(node) === group.name).length } : [];
  });
  return countsUpTo(0, groups.length > 0 ? Math.max(most, 2 * groups.length) : 0).map((count) => ({
    title: `Keep ${counted(count, 'spare node')}, by raising minSize`,
    edit: batch(
      groups.slice(0, count).map(({ group, nodes }, index) => {
        const spare = Math.ceil((count - index) / groups.length);
        const sizes = {
          minSize: nodes + spare,
          size: group.size + spare,
          maxSize: Math.max(group.maxSize, nodes + spare),
        };
        return patch(refOf(group), ...Object.entries(sizes).map(([field, size]) => [['spec', field], size] as const));
      }),
    ),
  }));
}

/** The ways to give a workload headroom. `start` is the run at time 0. */
export function headroomRemedies(text: string, start: Simulation, workload: Ref): Remedy[] {
  const { cluster } = start;
  const peak = podsAtPeak(start, workload);
  // Enough to lose one zone of two at the peak.
  const most = 2 * peak;
  const scaler = scalerOf(cluster, workload);
  const object = cluster.objects.find(workload);
  const replicas = object && 'replicas' in object ? object.replicas : most;
  const autoscales = start.actors.autoscaler ?? start.actors.karpenter;
  const subjects = subjectOf(text, cluster, workload);
  const tooLow = scaler && scaler.maxReplicas < peak ? maximumRemedy(scaler, most).at(-1) : undefined;
  const others: Remedy[] = [
    ...(scaler ? [...targetRemedies(cluster, scaler), ...behaviorRemedies(text, cluster, scaler)] : []),
    ...(autoscales
      ? subjects.flatMap((subject) => [placeholderRemedy(subject, most), spareNodeRemedy(subject, peak)])
      : []),
  ];
  return [
    scaler
      ? minimumRemedy(scaler, most)
      : countsUpTo(replicas, most).map((count) => ({
          title: `Run ${count} replicas`,
          edit: patch(workload, [['spec', 'replicas'], count]),
        })),
    scaler ? maximumRemedy(scaler, most) : [],
    // Nothing else can help while the maximum is below the peak.
    ...others.map((remedy) => remedy.map((move) => (tooLow ? bothOf(move, tooLow) : move))),
    ...growthMoves(
      text,
      start,
      subjects.map(({ spec }) => spec),
    ).map((move) => [move]),
  ].filter(({ length }) => length > 0);
}

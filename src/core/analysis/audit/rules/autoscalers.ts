import type { Cluster } from '../../../cluster/cluster.ts';
import { livePods } from '../../../cluster/ownership.ts';
import { groupBy } from '../../../kube/groupBy.ts';
import { refOf } from '../../../kube/meta.ts';
import { boundFields } from '../../../kube/scalerFields.ts';
import { requestOf, type Metric, type Scaler } from '../../../kube/scalers.ts';
import { MINUTE } from '../../../kube/time.ts';
import { listAt, textAt } from '../../../kube/written.ts';
import { growthMoves } from '../../fixes/growthMoves.ts';
import { patch, when, type Move } from '../../fixes/move.ts';
import { placementMoves } from '../../fixes/podMoves.ts';
import { specPath, type Subject } from '../../fixes/subject.ts';
import { obstacleOf, type Obstacle } from '../../obstacle.ts';
import { nodesOf, type Placement } from '../../placement.ts';
import { settle } from '../../settle.ts';
import { listed } from '../../words.ts';
import type { AuditContext, Demonstration, Hit, Rule } from '../rule.ts';
import { OBSTACLES } from './notRunning.ts';

/** Each takes a run of its own. */
const MOST_TRIED_ALONE = 20;
/** A maximum above this stands for no limit. */
const MOST_REPLICAS = 1000;
const MOST_TOGETHER = 5000;
const PATIENCE = 15 * MINUTE;

/** The autoscalers of each workload, without the HPA that KEDA makes for a ScaledObject. */
const scalersOf = ({ objects }: Cluster) =>
  groupBy<Scaler>([...objects.all('ScaledObject'), ...objects.all('HorizontalPodAutoscaler')], (scaler) =>
    scaler.owner?.kind === 'ScaledObject' && objects.count('ScaledObject') > 0 ? null : scaler.target,
  );

function requestMoves(subject: Subject, resource: string): Move[] {
  const amount = resource === 'cpu' ? '100m' : '128Mi';
  const lacking = subject.spec.containers.filter(({ role, requests }) => role !== 'init' && !requests.has(resource));
  const paths = ['containers', 'initContainers'].flatMap((list) =>
    listAt(subject.written, specPath(subject, list)).flatMap((container, index) =>
      lacking.some(({ name }) => name === textAt(container, ['name']))
        ? [specPath(subject, list, index, 'resources', 'requests', resource)]
        : [],
    ),
  );
  return when(paths.length > 0, () => ({
    title: `Request ${amount} of ${resource} for ${listed(lacking.map(({ name }) => name))}`,
    caution: 'The amount is a stand-in. Request what the container really uses.',
    edit: patch(subject.ref, ...paths.map((path) => [path, amount] as const)),
  }));
}

/** Why a metric can never be read, as a clause; null if it can. Admission may have given the pods what the template lacks. */
function faultOf({ spec: template, pods }: Placement, metric: Metric): string | null {
  const spec = pods.at(-1)?.spec ?? template;
  if (metric.type === 'ContainerResource' && !spec.containers.some(({ name }) => name === metric.subject))
    return `watches the container ${metric.subject}, which its pods do not have`;
  const request = metric.targetType === 'Utilization' && requestOf(spec, metric);
  const aim = `aims at ${metric.target}% of the ${metric.name} requested`;
  if (request === 0) return `${aim}, and its pods request 0`;
  return typeof request === 'string' ? `${aim}, and the container ${request} requests none` : null;
}

function hitOf(workload: Placement, [scaler, ...rivals]: readonly [Scaler, ...Scaler[]]): Hit | [] {
  const { name } = workload;
  const common = {
    workload,
    objects: [scaler, ...rivals].map(refOf),
    trigger: 'now',
    nodes: nodesOf(workload.ready),
  } as const;
  if (rivals.length > 0)
    return {
      ...common,
      cause: 'rivals',
      severity: 'high',
      title: `${name} has more than one autoscaler, so none works`,
      titleOfMany: (count) => `${count} workloads have more than one autoscaler, so none works`,
      why: `${name} is the target of ${listed([scaler, ...rivals].map((each) => `the ${each.kind} ${each.name}`))}. The controller then reads no metric for any of them.`,
      fix: 'Keep one, and give it all the metrics.',
      moves: () =>
        rivals.map((rival) => ({
          title: `Delete the ${rival.kind} ${rival.name}`,
          edit: { type: 'remove', ref: refOf(rival) },
        })),
    };
  const broken = scaler.metrics.filter((metric) => faultOf(workload, metric));
  const [first] = broken;
  if (!first) return [];
  const isBlind = broken.length === scaler.metrics.length;
  const harm = isBlind ? 'cannot scale it' : 'can never scale it down';
  return {
    ...common,
    cause: harm,
    severity: isBlind ? 'high' : 'medium',
    title: `The autoscaler of ${name} ${harm}`,
    titleOfMany: (count) => `The autoscalers of ${count} workloads ${harm.replace(' it', ' them')}`,
    why: `The ${scaler.kind} of ${name} ${faultOf(workload, first)}, so that metric always fails.`,
    fix: 'Give every container a request, sidecars included. Or use a ContainerResource metric for the main container.',
    moves: (subjects) => subjects.flatMap((subject) => requestMoves(subject, first.name)),
  };
}

export const autoscalerCannotWork: Rule = {
  name: 'autoscaler-cannot-work',
  summary: 'A HorizontalPodAutoscaler or ScaledObject cannot read its metric, as when a container has no request.',
  find({ cluster, placements }) {
    const scalers = scalersOf(cluster);
    return placements.flatMap((workload) => {
      const own = scalers.get(workload.ref);
      return own ? hitOf(workload, own) : [];
    });
  },
};

interface Scaled {
  readonly workload: Placement;
  readonly scaler: Scaler;
}

/** The autoscaler goes, or it would take the count down again while nodes still boot. */
const growing = ({ workload, scaler }: Scaled): Demonstration['actions'] => [
  { type: 'delete', object: refOf(scaler) },
  { type: 'scale', workload: workload.ref, replicas: scaler.maxReplicas },
];

function stuckAtMaximum(
  { fork }: AuditContext,
  all: readonly Scaled[],
): (Scaled & { fit: number; obstacle: Obstacle })[] {
  const simulation = settle(fork(all.flatMap(growing)), PATIENCE);
  return all.flatMap((scaled) => {
    const fit = livePods(simulation.cluster, scaled.workload.ref).filter(({ node }) => node !== null).length;
    const obstacle = fit < scaled.scaler.maxReplicas && obstacleOf(simulation, scaled.workload.ref);
    return obstacle && obstacle.type !== 'notReady' && obstacle.type !== 'lostNode' ? { ...scaled, fit, obstacle } : [];
  });
}

export const maximumCannotFit: Rule = {
  name: 'maximum-cannot-fit',
  summary: 'A workload cannot reach its autoscaler’s maximum, even with the cluster to itself.',
  find(context) {
    const { cluster, placements, skip } = context;
    const scalers = scalersOf(cluster);
    const all = placements.flatMap((workload) => {
      const [scaler, rival] = scalers.get(workload.ref) ?? [];
      // A workload that lacks pods already has a finding of its own.
      if (!scaler || rival || workload.wanted >= scaler.maxReplicas || workload.ready.length < workload.wanted)
        return [];
      if (scaler.maxReplicas <= MOST_REPLICAS) return { workload, scaler };
      skip(workload.ref, `Its maximum of ${scaler.maxReplicas} replicas is above ${MOST_REPLICAS}, and was not tried.`);
      return [];
    });
    // Those that ask for most are likeliest not to fit.
    const growthOf = ({ workload, scaler }: Scaled) =>
      (scaler.maxReplicas - workload.wanted) * (workload.spec.requests.get('cpu') ?? 0);
    // Of many, those that fit when all grow at once need no run of their own.
    const added = all.reduce((sum, { workload, scaler }) => sum + scaler.maxReplicas - workload.wanted, 0);
    const suspects = all.length > MOST_TRIED_ALONE && added <= MOST_TOGETHER ? stuckAtMaximum(context, all) : all;
    return suspects
      .toSorted((a, b) => growthOf(b) - growthOf(a))
      .flatMap((scaled, index) => {
        if (index < MOST_TRIED_ALONE) return stuckAtMaximum(context, [scaled]);
        skip(scaled.workload.ref, `Its maximum was not tried alone, as only the ${MOST_TRIED_ALONE} largest are.`);
        return [];
      })
      .map(({ workload, scaler, fit, obstacle: { type, because } }): Hit => {
        const { name, spec, ready } = workload;
        const [, maxField] = boundFields(scaler);
        return {
          workload,
          objects: [refOf(scaler)],
          cause: type,
          severity: 'medium',
          trigger: 'none',
          title: `${name} cannot reach its maximum of ${scaler.maxReplicas}: ${OBSTACLES[type].words}`,
          titleOfMany: (count) =>
            `${count} workloads cannot reach their autoscaler’s maximum: ${OBSTACLES[type].words}`,
          why: `Scaled to its maximum of ${scaler.maxReplicas}, ${name} gets ${fit} pods placed, because ${because}.`,
          fix: `${OBSTACLES[type].fix} Or lower ${maxField} to what fits.`,
          nodes: nodesOf(ready),
          shownBy: { actions: growing({ workload, scaler }), after: 10 * MINUTE },
          moves: (subjects, text) => [
            // Small steps seldom reach a maximum, so of each remedy only the largest is tried, and broad ones do not wait.
            ...growthMoves(text, context.simulation, [spec])
              .filter(({ family }, index, all) => family === undefined || family !== all[index + 1]?.family)
              .map((move) => ({ ...move, lastResort: false })),
            ...subjects.flatMap(placementMoves),
            ...when(fit >= Math.max(1, scaler.minReplicas), () => ({
              title: `Lower the ${maxField} of ${scaler.name} to ${fit}`,
              caution: 'It gets no more pods than before, but asks for none that cannot come.',
              edit: patch(refOf(scaler), [['spec', maxField], fit]),
              lastResort: true,
            })),
          ],
        };
      });
  },
};

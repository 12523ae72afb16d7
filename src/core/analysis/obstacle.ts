import type { Cluster } from '../cluster/cluster.ts';
import { podsOfWorkload } from '../cluster/ownership.ts';
import type { Pod } from '../cluster/pod.ts';
import { delaysOf, isEndless, type Delay } from '../controllers/explain/delays.ts';
import { refusalOf } from '../controllers/explain/progress.ts';
import { HOSTNAME, domainNoun } from '../kube/labels.ts';
import type { Ref } from '../kube/meta.ts';
import { formatQuantity } from '../kube/resources.ts';
import { findingsOf } from '../scheduler/fit.ts';
import type { Cause } from '../scheduler/verdict.ts';
import type { Simulation } from '../simulation/simulation.ts';

/** What keeps a workload from having all its pods Ready. */
export interface Obstacle {
  readonly type: 'refused' | 'noNode' | 'disk' | 'spread' | 'affinity' | 'port' | 'room' | 'lostNode' | 'notReady';
  /** A clause, to follow "because". */
  readonly because: string;
  /** One more node like the others would take the pod. */
  readonly lacksNode?: boolean;
}

/** From what rules a node out for good to what more nodes would cure. */
const STAGES: readonly Cause['type'][] = [
  'cordoned',
  'taint',
  'nodeAffinity',
  'volume',
  'missingLabel',
  'skew',
  'affinity',
  'antiAffinity',
  'haRule',
  'port',
  'attachLimit',
  'room',
];

const stageOf = ({ type }: Cause) => (STAGES.includes(type) ? STAGES.indexOf(type) : STAGES.length - 1);

const VOLUME_PROBLEMS: Partial<Record<string, string>> = {
  missing: 'does not exist',
  unbound: 'is not bound',
  elsewhere: 'is on a disk that no working node can reach',
  noneFree: 'finds no free disk',
  inUse: 'may be mounted by only one pod, and another has it',
};

function obstacleFrom(cause: Cause): Obstacle {
  switch (cause.type) {
    case 'cordoned':
    case 'taint':
    case 'nodeAffinity':
      return { type: 'noNode', because: 'no working node matches its node selector, affinity and tolerations' };
    case 'volume':
      return {
        type: 'disk',
        because: `its claim ${cause.claim} ${VOLUME_PROBLEMS[cause.problem] ?? 'cannot be used'}`,
      };
    case 'attachLimit':
      return {
        type: 'room',
        because: `no node that it can use may attach more than its ${cause.limit} disks`,
        lacksNode: true,
      };
    case 'missingLabel':
      return { type: 'spread', because: `no node has the label ${cause.key}, which its spread rule needs` };
    case 'skew': {
      const { key, count, self, min, maxSkew } = cause;
      const sum = `${count} + ${self} − ${min} = ${count + self - min}`;
      return {
        type: 'spread',
        because: `its spread by ${domainNoun(key)} would reach a skew of ${sum}, above ${maxSkew}`,
      };
    }
    case 'affinity':
      return {
        type: 'affinity',
        because: `no ${domainNoun(cause.key)} that it can use has a pod with ${cause.selector}`,
      };
    case 'antiAffinity':
      return {
        type: 'affinity',
        because: `anti-affinity rules out every ${domainNoun(cause.key)} that it can use`,
        lacksNode: cause.key === HOSTNAME,
      };
    case 'haRule':
      return { type: 'affinity', because: 'tidb-scheduler allows no more members on any node' };
    case 'port':
      return {
        type: 'port',
        because: `host port ${cause.port.port} is taken on every node that it can use`,
        lacksNode: true,
      };
    default: {
      const [short] = cause.type === 'room' ? cause.short : [];
      const lack =
        short &&
        short.resource !== 'pods' &&
        `${formatQuantity(short.resource, short.wanted)} ${short.resource.replace(/^cpu$/, 'CPU')} free`;
      return { type: 'room', because: `no node that it can use has ${lack || 'room'}`, lacksNode: true };
    }
  }
}

/** The refusal of the node that comes nearest to taking a Pending pod. */
function nearestRefusal(cluster: Cluster, pod: Pod): Obstacle {
  const findingsOn = findingsOf(cluster, pod);
  let nearest: Cause | undefined;
  for (const info of cluster.nodes) {
    const [first] = findingsOn(info)
      .map(({ cause }) => cause)
      .sort((a, b) => stageOf(a) - stageOf(b));
    if (first && (!nearest || stageOf(first) > stageOf(nearest))) nearest = first;
    if (nearest?.type === 'room') break;
  }
  if (cluster.nodes.length === 0) return { type: 'noNode', because: 'the cluster has no node' };
  return nearest && pod.unschedulable
    ? obstacleFrom(nearest)
    : { type: 'noNode', because: 'no scheduler takes its pods' };
}

function obstacleOfDelay({ cause, node, disk }: Delay): Obstacle {
  if (disk)
    return {
      type: 'disk',
      because: `the disk of ${disk.claim} is still attached to ${disk.node}, and fits one node only`,
    };
  if (cause === 'crashing') return { type: 'notReady', because: `its pod on ${node} keeps crashing` };
  if (cause === 'stuckTerminating')
    return { type: 'lostNode', because: `a pod stays Terminating on ${node}, and is not made again until it has gone` };
  if (cause === 'nodeDown') return { type: 'lostNode', because: `its pod stays on ${node}, which does not answer` };
  return { type: 'notReady', because: `its pod on ${node} does not turn Ready` };
}

/** Null when its pods need only time. */
export function obstacleOf({ cluster, controllers }: Simulation, workload: Ref): Obstacle | null {
  const refusal = refusalOf(controllers, workload);
  if (refusal)
    return {
      type: 'refused',
      because: `its pods are refused: ${refusal.message.replace(/^.*? is forbidden: |\.$/g, '')}`,
    };
  const pods = podsOfWorkload(cluster, workload);
  const pending = pods.findLast(({ node }) => node === null);
  if (pending) return nearestRefusal(cluster, pending);
  const [delay] = delaysOf(controllers, pods, 0).filter(isEndless);
  return delay ? obstacleOfDelay(delay) : null;
}

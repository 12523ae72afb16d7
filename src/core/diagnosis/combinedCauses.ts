// The causes that depend on more of a message than the reason itself.
import { cause } from './cause.ts';
import { DESCRIBE_NODES, NODE_TAINTS, NODES_BY_ZONE, word, type Commands } from './commands.ts';
import { NOT_HELPFUL, type FailedScheduling } from './failedScheduling.ts';
import type { ReasonName } from './filterReasons.ts';
import type { LikelyCause } from './types.ts';

export interface FailureContext {
  readonly failure: FailedScheduling;
  readonly kubectl: Commands;
  /** How many nodes gave this reason, as `3 nodes`. */
  readonly nodes: string;
  /** The resources, claims or taint keys that it names. */
  readonly details: readonly string[];
  readonly taints: readonly string[];
  readonly has: (...reasons: ReasonName[]) => boolean;
}

export const BASICS = 'one-reason-for-each-node';
const NODE_DOWN = /^node\.kubernetes\.io\/(unreachable|not-ready|network-unavailable|out-of-service)$/;
const VOLUME_PLACES = "kubectl get pv -o 'custom-columns=CLAIM:.spec.claimRef.name,WHERE:.spec.nodeAffinity.required'";

const TAINT_KINDS: readonly (readonly [RegExp, (keys: string) => LikelyCause])[] = [
  [
    NODE_DOWN,
    (keys) =>
      cause(
        'Nodes are down',
        `Kubernetes sets ${keys} on a node that is not well. In a single zone, that is an outage.`,
        [NODES_BY_ZONE],
        'a-zone-goes-dark',
      ),
  ],
  [
    /^node\.kubernetes\.io\/.*-pressure$/,
    (keys) =>
      cause(
        'Nodes are under pressure',
        `A kubelet that runs short sets ${keys}, and takes no pods until it recovers.`,
        [DESCRIBE_NODES],
      ),
  ],
  [
    /^(ToBeDeletedByClusterAutoscaler|karpenter\.sh\/disrupt(ed|ion))$/,
    (keys) =>
      cause('Nodes are being removed', `An autoscaler sets ${keys} on a node that it is draining.`, [NODE_TAINTS]),
  ],
  [
    /uninitialized$|unregistered$|agent-not-ready$|startup/,
    (keys) =>
      cause(
        'Nodes have not finished starting',
        `${keys} is taken off once an add-on has set the node up. If it stays for minutes, that add-on is failing.`,
        ['kubectl get pods -n kube-system -o wide'],
      ),
  ],
  [
    /^(?!node-role\.kubernetes\.io\/(control-plane|master)$)/,
    (keys) =>
      cause(
        'Nodes are kept for other pods',
        `The pod does not tolerate the taint ${keys}. If it is meant to run on those nodes, it lacks a toleration.`,
        [NODE_TAINTS],
        BASICS,
      ),
  ],
  [
    /./,
    () =>
      cause(
        'Control-plane nodes take no ordinary pods',
        'That is as it should be, unless the cluster has no other nodes.',
        [NODE_TAINTS],
        BASICS,
      ),
  ],
];

export function taintCauses({ taints, nodes, kubectl }: FailureContext): LikelyCause[] {
  if (taints.length === 0)
    return [
      cause(
        'Taints keep it off',
        `It does not tolerate a taint on ${nodes}. They may be kept for other pods, or be down: the taints tell which.`,
        [NODE_TAINTS, kubectl.field('tolerations')],
        BASICS,
      ),
    ];
  return TAINT_KINDS.flatMap(([, make], index) => {
    const keys = taints.filter((key) => TAINT_KINDS.findIndex(([pattern]) => pattern.test(key)) === index);
    return keys.length > 0 ? [make(keys.join(' and '))] : [];
  });
}

export function roomCauses({ failure, details, kubectl }: FailureContext): LikelyCause[] {
  const resources = details.join(' or ');
  const next = [kubectl.field('containers[*].resources'), DESCRIBE_NODES];
  // Where evictions could free enough, the scheduler says that it found no victims instead.
  if (failure.preemption.some(({ text, count }) => text === NOT_HELPFUL && count === failure.nodes))
    return [
      cause(
        `It requests more ${resources} than these nodes have in all`,
        'The scheduler says that evictions would not help, so the pod would not fit on them even if they were empty. Check the request and its unit, or add a larger kind of node.',
        next,
        BASICS,
      ),
    ];
  const devices = details.filter((resource) => resource.includes('/'));
  return [
    cause(
      `No node that it may use has enough ${resources} free`,
      'Requests fill a node however little its pods really use, and the room must all be on one node. Lower a request, or add a node.',
      next,
      BASICS,
    ),
    ...devices.map((device) =>
      cause(`The nodes may not offer ${device} at all`, 'A node offers it only while its device plugin runs there.', [
        `kubectl describe nodes | grep -e ^Name: -e ${word(device, 'RESOURCE')}`,
      ]),
    ),
  ];
}

export function spreadCauses({ has, taints, kubectl }: FailureContext): LikelyCause[] {
  const rules = kubectl.field('topologySpreadConstraints');
  const counts = [kubectl.neighbours, NODES_BY_ZONE];
  const isDown = taints.some((key) => NODE_DOWN.test(key));
  const closed = isDown
    ? cause(
        'A domain that is down still sets the spread’s minimum',
        'Its nodes count until they are deleted, so the other domains may not get more than maxSkew ahead of it.',
        counts,
        'a-zone-goes-dark',
      )
    : cause(
        'A node that it cannot use may set the spread’s minimum',
        'A spread rule counts tainted and cordoned nodes too, unless it has nodeTaintsPolicy: Honor. A domain with only such nodes stays empty, and caps all the others.',
        [rules, ...counts],
        'the-node-you-cannot-use',
      );
  const full = cause(
    'The domain that the spread rule demands has no room',
    'The rule allows only the emptiest domains, and their nodes failed an earlier filter. Room anywhere else is of no use.',
    counts,
    'domains-and-skew',
  );
  const causes = [
    ...(has('insufficient', 'podLimit', 'port', 'volumeElsewhere', 'volumeZone', 'volumeLimit', 'noVolume')
      ? [full]
      : []),
    ...(has('taint', 'cordoned') ? [closed] : []),
  ];
  if (causes.length > 0) return isDown ? causes.reverse() : causes;
  if (has('antiAffinity', 'theirAntiAffinity', 'affinity'))
    return [
      cause(
        'The spread rule and a pod affinity rule leave no node between them',
        'The domains that the spread allows are those that the other rule refuses.',
        [rules, ...counts],
        'anti-affinity-against-spread',
      ),
    ];
  return [
    cause(
      'There may be fewer domains than minDomains',
      'One rule alone always allows the emptiest domain. But with too few domains the minimum counts as 0, and each may hold only maxSkew pods.',
      [rules, NODES_BY_ZONE],
      'min-domains-in-an-outage',
    ),
    cause(
      'Two hard spread rules may allow different nodes',
      'A node must pass every rule, and the emptiest zone need not hold the emptiest node.',
      [rules, ...counts],
      'two-constraints',
    ),
  ];
}

export function volumeCauses({ failure, kubectl }: FailureContext): LikelyCause[] {
  const next = [kubectl.inNamespace('get pvc'), VOLUME_PLACES, NODES_BY_ZONE];
  const why =
    failure.reasons.length > 1
      ? 'A disk stays in its zone. If that zone has nodes, they are among those that gave the other reasons, so cure those there.'
      : 'A disk stays where it was made, and every node is elsewhere. Bring a node back there, or give the pod a new volume.';
  return [cause('No usable node is where its volume is', why, next, 'the-disk-picks-the-zone')];
}

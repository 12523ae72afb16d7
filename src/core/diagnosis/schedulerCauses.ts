import { cause } from './cause.ts';
import { BASICS, roomCauses, spreadCauses, taintCauses, volumeCauses, type FailureContext } from './combinedCauses.ts';
import { AUTOSCALER_STATUS, NODE_LABELS, NODES_BY_ZONE, word, type Commands } from './commands.ts';
import type { FailedScheduling } from './failedScheduling.ts';
import type { ReasonName } from './filterReasons.ts';
import type { LikelyCause, FilterStage } from './types.ts';

/** What the described nodes add to the message. */
export interface NodeFacts {
  /** The keys of the taints that keep the pod off. */
  readonly taints: readonly string[];
  /** By reason, one sentence with its numbers. */
  readonly figures: ReadonlyMap<ReasonName, string>;
}

const claimOf = ({ details, kubectl }: FailureContext) =>
  kubectl.inNamespace(`describe pvc ${word(details[0], '')}`.trim());

const CAUSES: Record<ReasonName, (context: FailureContext) => LikelyCause | LikelyCause[]> = {
  notNamed: ({ failure, kubectl }) =>
    failure.reasons.length > 1
      ? []
      : cause(
          'The node that it names does not exist',
          'Its node affinity asks for a node by name, and no node has that name now.',
          [kubectl.field('affinity.nodeAffinity'), NODES_BY_ZONE],
        ),
  twoNames: ({ kubectl }) =>
    cause('Its node affinity contradicts itself', 'To allow either of two nodes, put them in separate terms.', [
      kubectl.field('affinity.nodeAffinity'),
    ]),
  otherName: ({ kubectl }) =>
    cause('It names another node', 'Only the node in its nodeName can take it.', [kubectl.field('nodeName')]),
  cordoned: ({ nodes }) =>
    cause(
      'Nodes are cordoned',
      `A drain or an upgrade has cordoned ${nodes}. It may be under way, or have been left unfinished.`,
      ['kubectl get nodes --field-selector spec.unschedulable=true'],
      BASICS,
    ),
  taint: taintCauses,
  selector: ({ failure, nodes, kubectl }) =>
    cause(
      failure.reasons.some(({ known }) => !['selector', 'taint', 'cordoned'].includes(known?.name ?? ''))
        ? 'Its selector narrows the choice'
        : 'No open node has the labels that it asks for',
      `Its nodeSelector or node affinity rules out ${nodes}. A label may be misspelt, or the nodes that have it may be gone, or tainted.`,
      [kubectl.field('nodeSelector', 'affinity.nodeAffinity'), NODE_LABELS],
      BASICS,
    ),
  enforced: ({ kubectl }) =>
    cause(
      'Its scheduler’s profile is tied to other nodes',
      'The rule is in the scheduler’s configuration, and not in the pod.',
      [kubectl.field('schedulerName')],
    ),
  port: ({ nodes, kubectl }) =>
    cause(
      'Its host port is taken',
      `The port is held on ${nodes}, often by the workload’s own pods. A host port allows one pod to a node, so a rollout needs a spare node.`,
      [kubectl.field('containers[*].ports', 'hostNetwork'), kubectl.neighbours],
      'three-pods-three-nodes',
    ),
  podLimit: ({ nodes }) =>
    cause(
      'Nodes are at their pod limit',
      `The limit is reached on ${nodes}. On a cloud it often follows from how many addresses a machine may have, so small machines fill first.`,
      ["kubectl get nodes -o 'custom-columns=NAME:.metadata.name,PODS:.status.allocatable.pods'"],
      BASICS,
    ),
  insufficient: roomCauses,
  claimMissing: ({ kubectl }) =>
    cause(
      'Its claim does not exist',
      'The claim must be in the pod’s own namespace, under exactly that name.',
      [kubectl.inNamespace('get pvc')],
      { example: '15-claims-without-volumes' },
    ),
  claimUnbound: (context) =>
    cause(
      'Its claim has no volume',
      'For a few seconds that is normal. If it lasts, the claim’s events say why: often there is no default StorageClass, or its driver is not running.',
      [claimOf(context), 'kubectl get storageclass'],
      { example: '15-claims-without-volumes' },
    ),
  claimDeleted: (context) =>
    cause('Its claim is being deleted', 'The claim goes once no pod uses it, and must then be made again.', [
      claimOf(context),
    ]),
  claimAwaited: ({ kubectl }) =>
    cause(
      'Its ephemeral claim is not there yet',
      'That takes a moment. If it lasts, a quota may be refusing the claim.',
      [kubectl.describe, kubectl.inNamespace('describe resourcequota')],
    ),
  volumeGone: (context) =>
    cause('Its volume is gone', 'Restore the volume, or delete the claim so that a new and empty one is made.', [
      claimOf(context),
      'kubectl get pv',
    ]),
  diskInUse: ({ kubectl }) =>
    cause(
      'Another pod holds its disk',
      'The disk is named in the pod itself, and cannot be shared.',
      [kubectl.field('volumes')],
      'the-rollout-that-waits-for-its-disk',
    ),
  onePodOnly: (context) =>
    cause(
      'Another pod holds its claim',
      'In a rolling update the old pod waits for the new one, which waits for the claim. Use the Recreate strategy.',
      [claimOf(context)],
      'the-rollout-that-waits-for-its-disk',
    ),
  volumeLimit: ({ nodes }) =>
    cause(
      'Nodes can attach no more disks',
      `The limit is reached on ${nodes}, however much CPU and memory is free. More nodes help, and larger ones often do not.`,
      [
        "kubectl get csinodes -o 'custom-columns=NAME:.metadata.name,LIMIT:.spec.drivers[*].allocatable.count'",
        'kubectl get volumeattachments',
      ],
    ),
  volumeElsewhere: volumeCauses,
  volumeZone: volumeCauses,
  noVolume: (context) =>
    cause(
      'No free volume suits its claim',
      'The class makes no volumes on these nodes, and the existing ones are taken, too small, or elsewhere.',
      [claimOf(context), 'kubectl get pv,storageclass'],
      'three-tikv-need-a-fourth-node',
    ),
  noStorage: () =>
    cause('The storage behind its class is full', 'The driver publishes how much is left in each place.', [
      'kubectl get csistoragecapacities -A -o wide',
    ]),
  spread: spreadCauses,
  spreadLabel: ({ nodes, kubectl }) =>
    cause(
      'Nodes lack the label that it spreads over',
      `The topologyKey is missing from ${nodes}. It may be misspelt, or nothing may set it in this cluster.`,
      [kubectl.field('topologySpreadConstraints[*].topologyKey'), NODE_LABELS],
      'what-a-domain-is',
    ),
  affinity: ({ kubectl }) =>
    cause(
      'The pod that it must be near is not within reach',
      'That pod is not running, is in another namespace, or is on a node that failed an earlier filter.',
      [kubectl.field('affinity.podAffinity'), kubectl.neighbours],
      BASICS,
    ),
  antiAffinity: ({ kubectl }) => [
    cause(
      'There are more replicas than places',
      'Required anti-affinity allows one pod to a node, or to a zone.',
      [kubectl.field('affinity.podAntiAffinity'), kubectl.neighbours],
      'anti-affinity-against-spread',
    ),
    cause(
      'A rollout may be waiting for its own old pods',
      'The new pod avoids the old ones, which stay until it is Ready. Two ReplicaSets that both want pods show this.',
      [kubectl.inNamespace('get replicasets')],
      'three-pods-three-nodes',
    ),
  ],
  theirAntiAffinity: () =>
    cause(
      'Other pods’ rules keep it away',
      'The rule is not in this pod. It is in pods that run already, and selects this pod’s labels.',
      [
        "kubectl get pods -A -o 'custom-columns=NAME:.metadata.name,AVOIDS:.spec.affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution[*].labelSelector'",
      ],
      'anti-affinity-against-spread',
    ),
  devices: ({ kubectl }) =>
    cause('No node has the devices that it claims', 'They are all allocated, or no driver publishes any that match.', [
      kubectl.inNamespace('describe resourceclaims'),
      'kubectl get resourceslices',
    ]),
  features: () =>
    cause('The kubelets are too old for it', 'The pod uses a feature that these nodes do not declare.', [
      NODES_BY_ZONE,
    ]),
};

/** The nodes that fell last came nearest to taking the pod, so their reasons come first. */
export function schedulerCauses(
  failure: FailedScheduling,
  funnel: readonly FilterStage[],
  kubectl: Commands,
  facts: NodeFacts | null,
): LikelyCause[] {
  if (failure.nodes === 0)
    return [
      cause('The cluster has no nodes', 'None has joined yet, or every group is at zero.', [
        NODES_BY_ZONE,
        AUTOSCALER_STATUS,
      ]),
    ];
  const of = (name: ReasonName) => failure.reasons.filter(({ known }) => known?.name === name);
  const detailsOf = (name: ReasonName) => [...new Set(of(name).flatMap(({ known }) => known?.detail || []))];
  const taints = detailsOf('taint').length > 0 ? detailsOf('taint') : (facts?.taints ?? []);
  const has = (...names: ReasonName[]) => names.some((name) => of(name).length > 0);
  const names = funnel
    .toReversed()
    .flatMap(({ clauses }) =>
      clauses.flatMap(({ text }) => failure.reasons.find((reason) => reason.text === text)?.known?.name ?? []),
    );
  const causes = [...new Set(names)].flatMap((name) => {
    const count = of(name).reduce((sum, reason) => sum + (reason.count ?? failure.nodes), 0);
    const nodes = count === 1 ? '1 node' : `${count} nodes`;
    const [first, ...rest] = [CAUSES[name]({ failure, kubectl, nodes, details: detailsOf(name), taints, has })].flat();
    const figure = facts?.figures.get(name);
    return first ? [figure ? { ...first, why: `${figure} ${first.why}` } : first, ...rest] : [];
  });
  if (funnel.some(({ clauses }) => clauses.length === 0) && !failure.cutOff)
    causes.push(
      cause(
        'It may be tied to one node by name',
        'The counts fall short of the total. Kubernetes 1.31 gives no reason for the nodes that a pod rules out by name, as a DaemonSet’s pod does.',
        [kubectl.field('affinity.nodeAffinity')],
      ),
    );
  return causes;
}

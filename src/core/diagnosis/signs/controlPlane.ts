import { block, sign, type Sign } from './sign.ts';

export const SCHEDULED = /Successfully assigned \S+ to ([\w.-]+)/;

/** Events of the scheduler, the controllers and the kubelet that bear on where a pod runs. */
export const CONTROL_PLANE_SIGNS: readonly Sign[] = [
  sign(
    /is forbidden: (exceeded|failed) quota: ([\w.-]+)[,:] (.*)/,
    (_how, quota) => `The quota ${quota} refused a new pod.`,
    (kubectl, how, quota, figures) =>
      block(
        `The quota ${quota} refuses new pods`,
        `The pod is never made, so it is not even Pending. ${how === 'exceeded' ? 'A rollout needs room for its extra pods too' : 'A quota on a resource makes every container state it'}. The API server says: ${figures}.`,
        [kubectl.inNamespace('describe resourcequota')],
        'the-quota-that-blocks-a-surge',
      ),
  ),
  sign(
    /Multi-Attach error for volume "([^"]+)"/,
    (volume) => `The volume ${volume} is still attached to another node.`,
    (kubectl) =>
      block(
        'Its disk is attached to another node',
        'A ReadWriteOnce disk serves one node. In a rolling update the old pod keeps it for as long as the new pod waits. A dead node keeps it for about 6 minutes after its pod is deleted.',
        ['kubectl get volumeattachments', kubectl.neighbours],
        'the-rollout-that-waits-for-its-disk',
      ),
  ),
  sign(
    /Scheduling is blocked due to non-empty scheduling gates|waiting for scheduling gates/,
    () => 'The pod has a scheduling gate.',
    (kubectl) =>
      block(
        'A scheduling gate holds it',
        'The scheduler does not look at the pod until the controller that set the gate takes it off.',
        [kubectl.field('schedulingGates')],
      ),
  ),
  sign(
    /running PreBind plugin "VolumeBinding": (.*)/,
    () => 'A node was chosen, but the pod’s volume was not made in time.',
    (kubectl) =>
      block(
        'Its volume is not being made',
        'The scheduler has found a node, and waits for the storage driver. The claim’s events give the driver’s error.',
        [kubectl.inNamespace('describe pvc')],
      ),
  ),
  sign(/Preempted by .*on node (\S+)/, (node) => `A pod of higher priority took a pod’s place on ${node}.`),
  sign(/Node (\S+) status is now: NodeNotReady/, (node) => `${node} stopped being Ready.`),
  sign(SCHEDULED, null),
  sign(
    /^(?:Created pod: |Deleted pod: |Scaled (?:up|down) replica set |(?:Pulling|Successfully pulled|Container) image "|(?:Created|Started|Stopping) container)/,
    null,
  ),
];

import { withoutPrefix } from '../../kube/labels.ts';
import { AUTOSCALER_EVENTS, AUTOSCALER_STATUS, word } from '../commands.ts';
import { knownReason } from '../filterReasons.ts';
import { AT_CLUSTER_LIMIT, AT_MAXIMUM, BACKOFF, templateCause, UNHEALTHY } from '../notTriggerScaleUp.ts';
import type { LikelyCause } from '../types.ts';
import { aside, block, LAUNCH_FAILURE, launchFailure, misfit, sign, type Lead, type Sign } from './sign.ts';

/** GKE names a group by its address. */
const short = withoutPrefix;
const failed = (group: string, error: string) =>
  launchFailure(short(group), error, [AUTOSCALER_STATUS, AUTOSCALER_EVENTS], 'backoff-outlasts-the-stockout');
const about = (group: string, likely: LikelyCause, weight: Lead['weight']): Lead => ({
  ...likely,
  weight,
  title: likely.title.replace('A node group', short(group)),
});
const backingOff = (group: string) => ({ ...about(group, BACKOFF, 'block'), key: `${LAUNCH_FAILURE} ${short(group)}` });

const neverJoined = (group: string) => ({
  ...block(
    `New machines of ${short(group)} never join`,
    'The cloud accepted the request, but no Ready node came in time. Either it had no machines, or they fail to start: look at the group’s activity in the cloud, and a machine’s boot log.',
    [AUTOSCALER_STATUS],
    'the-slow-fall-back',
  ),
  key: `${LAUNCH_FAILURE} ${short(group)}`,
});

const BLOCKING_PODS: readonly (readonly [RegExp, string])[] = [
  [/not safe to evict/, 'a pod is annotated as not safe to evict'],
  [/local storage/, 'a pod has local storage'],
  [/is not replicated/, 'a pod has no controller'],
  [/kube-system pod present/, 'a kube-system pod has no disruption budget'],
  [/disruption budget/, 'a disruption budget allows no eviction'],
];

const blockedBy = (error: string) => BLOCKING_PODS.find(([pattern]) => pattern.test(error))?.[1] ?? error;
const podsOn = (node: string) => `kubectl get pods -A --field-selector spec.nodeName=${word(node, 'NODE')}`;

const reasonIn = (error: string) =>
  knownReason(
    /(?:reasons: |predicateReasons=\[)(.*?)(?:\]; debugInfo|; debugInfo|, Insufficient|\]?\)?$)/.exec(error)?.[1] ?? '',
  );

/** The Cluster Autoscaler's log lines, events and status, from 1.31 to 1.36. */
export const AUTOSCALER_SIGNS: readonly Sign[] = [
  sign(
    /Failed adding (\d+) nodes .*to group (\S+) due to ([^;]+);(?: errorMessages=\[\]string\{"([^"]*))?/,
    (count, group, code) => `The cloud could not make ${count} of the machines for ${short(group)}: ${code}.`,
    (_, _count, group, code, error) => failed(group, error ? `${code}, ${error}` : code),
  ),
  sign(
    /^Status of (\S+): \w+, size .* scale-up Backoff \((.*)\)$/,
    (group, error) => `${short(group)} is in backoff, after ${error}.`,
    (_, group, error) => (error.startsWith('timeout') ? neverJoined(group) : failed(group, error)),
  ),
  sign(
    /(?:Scale-up failed for group|failed to increase node group size for) (\S+): (.*)/,
    (group) => `The request to grow ${short(group)} failed.`,
    (_, group, error) => failed(group, error),
  ),
  sign(
    /Node scale up in zones (\S+) associated with this pod failed: ([^.]*)/,
    (zones, error) => `A scale-up in ${zones} failed: ${error}.`,
    (_, zones, error) => failed(zones, error),
  ),
  sign(
    /(?:Scale-up timed out for node group|Nodes added to group) (\S+) (?:after|failed to register within) (\S+)/,
    (group, time) => `No node of ${short(group)} had joined after ${time}.`,
    (_, group) => neverJoined(group),
  ),
  sign(
    /Disabling scale-up for node group (\S+) until (\S+ [\d:]+).*errorCode=(\S+)/,
    (group, until) => `${short(group)} goes into backoff until ${until}.`,
    (_, group, _until, code) => (code === 'timeout' ? neverJoined(group) : failed(group, code)),
  ),
  sign(
    /Node group (\S+) is not ready for scaleup - backoff(?: with status: \{true \{\S+ (.*)\}\})?/,
    (group) => `${short(group)} was passed over, because it is in backoff.`,
    (_, group, error) =>
      !error ? backingOff(group) : error.startsWith('timeout') ? neverJoined(group) : failed(group, error),
  ),
  sign(
    /^Status of (\S+): .* scale-up Backoff$/,
    (group) => `${short(group)} is in backoff.`,
    (_, group) => backingOff(group),
  ),
  sign(
    /Failed to scale up: (.*)/,
    () => 'A scale-up failed.',
    (_, error) => failed('a node group', error),
  ),
  sign(
    /(?:Node group|^Status of) (\S+?)(?: is not ready for scaleup - unhealthy|: Unhealthy)/,
    (group) => `${short(group)} counts as unhealthy.`,
    (_, group) => about(group, UNHEALTHY, 'block'),
  ),
  sign(
    /(?:Skipping node group|^Status of) (\S+?)(?: - max size reached|: \w+, size ([1-9]\d*) of at most \2,)/,
    (group) => `${short(group)} is at its maximum size.`,
    (_, group) => about(group, AT_MAXIMUM, 'misfit'),
  ),
  sign(
    /Max total nodes in cluster reached/,
    () => 'The cluster has as many nodes as the autoscaler allows.',
    () => ({ ...AT_CLUSTER_LIMIT, weight: 'block' }),
  ),
  sign(
    /Cluster is not ready for autoscaling|Cluster is unhealthy/,
    () => 'The autoscaler has stopped, because too many nodes are not Ready.',
    () =>
      block(
        'The autoscaler has stopped',
        'By default it does nothing while more than 3 nodes, and more than 45% of all, are not Ready.',
        ['kubectl get nodes', AUTOSCALER_STATUS],
      ),
  ),
  sign(
    /Failed to (?:regenerate ASG cache|create \w+ Manager): (.*)/i,
    () => 'The autoscaler could not read its node groups from the cloud.',
    (_, error) =>
      block(
        'The autoscaler cannot read its node groups',
        `It adds no node until it can. Check its credentials and their permissions. The error was: ${error.slice(0, 200)}.`,
        ['kubectl get serviceaccounts -n kube-system -o yaml', AUTOSCALER_STATUS],
      ),
  ),
  sign(
    /Filtered out ([1-9]\d*) daemon set pods/,
    () => 'The autoscaler passed over a DaemonSet’s Pending pods.',
    () =>
      misfit(
        'A DaemonSet’s pod brings no new node',
        'It is meant for one node, so another would not help. Make room there, or give it a priority that lets it preempt.',
        ['kubectl get pods -A --field-selector status.phase=Pending', 'kubectl get priorityclasses'],
        { example: '14-preemption' },
      ),
  ),
  sign(
    /Pod \S+ marked as unschedulable can be scheduled on (?:node )?([\w.-]*\w)|^[1-9]\d* pods marked as unschedulable can be scheduled/,
    (node) =>
      `The autoscaler expects a Pending pod to fit ${node || 'a node that is there, or on its way'}, and adds none for it.`,
    (kubectl) =>
      aside(
        'The autoscaler thinks that there is room already',
        'That is right while a new node boots. If it lasts, that node never joined, or the pod’s scheduler has a rule that the autoscaler does not know.',
        [AUTOSCALER_STATUS, kubectl.field('schedulerName')],
        'the-failure-nobody-notices',
      ),
  ),
  sign(
    /too new to consider unschedulable|Unschedulable pods are very new/,
    () => 'The autoscaler waits, because the Pending pods are very new.',
  ),
  sign(
    /will be scheduled after low prior?ity pods are preempted on ([\w.-]*\w)/,
    (node) => `A pod waits for its victims on ${node} to end, so the autoscaler adds no node for it.`,
  ),
  sign(
    /Pod \S+ can't be scheduled on (\S+), predicate checking error: (.*)/,
    (group, error) =>
      `A pod would not fit a new node of ${short(group)}: ${reasonIn(error)?.plugin ?? 'a filter'} refuses it.`,
    (kubectl, _group, error) => {
      const likely = templateCause(reasonIn(error)?.name, kubectl);
      return likely && { ...likely, weight: 'misfit' };
    },
  ),
  sign(
    /(?:pod triggered scale-up|Final scale-up plan): \[\{(\S+) (\d+)->(\d+)/i,
    (group, from, to) => `The autoscaler asked ${short(group)} to grow from ${from} to ${to} nodes.`,
  ),
  sign(/No expansion options/, () => 'No node group could grow for the Pending pods.'),
  sign(
    /Deleting \d+ from (\S+) node group because of create errors/,
    (group) => `The machines of ${short(group)} that failed were given up.`,
  ),
  sign(
    /Node (\S+) cannot be removed: (.*)/,
    (node, error) => `${node} stays, because ${blockedBy(error)}.`,
    (_, node, error) =>
      aside(
        `Nodes stay because ${blockedBy(error)}`,
        `On ${node}, the autoscaler says: ${error}.`,
        [podsOn(node), 'kubectl get pdb -A'],
        'four-reasons-to-stay',
      ),
  ),
  sign(
    /[Nn]ode (\S+) is not suitable for removal/,
    (node) => `${node} stays, because not all of its pods fit elsewhere.`,
    (_, node) =>
      aside(
        'Nodes stay because their pods fit nowhere else',
        `The other nodes lack room for the pods of ${node}, or a spread or anti-affinity rule ties them to it.`,
        [podsOn(node)],
        'spread-pins-every-node',
      ),
  ),
  sign(
    /Node (\S+) unremovable: (\S+) requested \(([\d.]+)% of allocatable\) is above/,
    (node, resource, share) =>
      `${node} stays, because ${Math.round(Number(share))}% of its ${resource} is requested, which is over the threshold.`,
    (_, node) =>
      aside(
        'Nodes stay because they are well used',
        'The autoscaler goes by requests, and not by actual use. By default it keeps a node of which half is requested.',
        [`kubectl describe node ${word(node, 'NODE')}`],
        'four-reasons-to-stay',
      ),
  ),
  sign(
    /Skipping (\S+) - node group min size reached/,
    (node) => `${node} stays, because its group is at its minimum size.`,
    () =>
      aside(
        'Nodes stay because their group is at its minimum',
        'Lower the group’s minimum size to let them go.',
        [AUTOSCALER_STATUS],
        'four-reasons-to-stay',
      ),
  ),
  sign(
    /Skipping (\S+) .*(?:marked as no scale down|scale down disabled annotation)/,
    (node) => `${node} stays, because it is annotated scale-down-disabled.`,
  ),
  sign(/(?:Skipping|Node) (\S+) .*no node group config/, (node) => `${node} is in no group that the autoscaler knows.`),
  sign(
    /ignoring \d+ nodes unremovable in the last (\S+)/,
    (span) => `Nodes that could not be removed are not looked at again for ${span}.`,
    (_, span) =>
      aside(
        'An earlier verdict on a node still stands',
        `The autoscaler remembers for ${span} that a node could not be removed, even after the cause has gone.`,
        [AUTOSCALER_STATUS],
        'the-remembered-verdict',
      ),
  ),
  sign(
    /(\S+) (?:is unneeded since|was unneeded for)/,
    (node) => `${node} is unneeded, and goes once it has been so for long enough.`,
  ),
  sign(/Scale-down: removing (?:empty )?node "?([\w.-]+)/, (node) => `The autoscaler removes ${node}.`),
  sign(
    /^(?:Status of |Pod \S+ is unschedulable|Starting (?:main loop|scale down)|Autoscaler loop triggered|Found \d+ pods in the cluster|(?:Start refreshing|Refresh) cloud provider node instances|Registered cleanup signal|AcceptableRanges have not|Expanding Node Group|Best option to resize|Estimated \d+ nodes needed|Scale-up: setting group|Some nodes that failed to create|No (?:un)?schedulable pods|No pod can fit to|Upcoming \d+ nodes|Calculating unneeded nodes|Scale down status|No candidates for scale down|Filter(?:ing|ed) out (?:schedulables|(?:0 )?daemon set pods)|failed to find place for|\d+ (?:other )?pods (?:similar to|marked as unschedulable))/,
    null,
  ),
];

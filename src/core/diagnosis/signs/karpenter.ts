import { word } from '../commands.ts';
import { aside, block, LAUNCH_FAILURE, launchFailure, misfit, sign, type Sign } from './sign.ts';

const POOLS = 'kubectl get nodepools -o yaml';
const CLAIMS = 'kubectl describe nodeclaims';
const FAILED_LAUNCH = { example: '43-spot-stockout-and-interruption' };
const ZONE_LESSON = 'the-zone-karpenter-cannot-launch-in';

/** Karpenter gives one error for each NodePool, with semicolons between them. */
export const karpenterErrorsIn = (text: string): string[] | null =>
  /(?:(?:failed to|could not) schedule pod, |^\W*(?=incompatible with nodepool))(.*)/i
    .exec(text)?.[1]
    ?.replaceAll('\\"', '"')
    .split(/; (?![^()]*\))/) ?? null;

/** Karpenter's log lines and events, from 1.0 to 1.13. */
export const KARPENTER_SIGNS: readonly Sign[] = [
  sign(
    /(insufficient capacity.*|(?:InsufficientInstanceCapacity|UnfulfillableCapacity|VcpuLimitExceeded|MaxSpotInstanceCountExceeded).*)/,
    () => 'The cloud refused a launch. Karpenter leaves that type and zone out for a few minutes.',
    (_, error) => launchFailure('Karpenter', error, [CLAIMS, POOLS], FAILED_LAUNCH),
  ),
  sign(
    /(?:failed )?launching nodeclaim, (.*)/,
    () => 'A launch failed.',
    (_, error) => launchFailure('Karpenter', error, [CLAIMS], FAILED_LAUNCH),
  ),
  sign(
    /terminating due to (?:registration ttl|timeout)/,
    () => 'A machine never became a node, and was given up.',
    () => ({
      ...block(
        'Karpenter’s machines never join',
        'They fail to start or to reach the API server. Look at a machine’s boot log, its role and its network.',
        [CLAIMS],
        'the-failure-nobody-notices',
      ),
      key: `${LAUNCH_FAILURE} join`,
    }),
  ),
  sign(
    /no (?:dynamic )?nodepools found|ignoring nodepool, not ready|filtered out all (?:\w+ )*instance types/,
    () => 'A NodePool cannot be used at all.',
    () =>
      block(
        'Karpenter has a NodePool that it cannot use, or none',
        'A pool is left out when its node class is not Ready, or when no machine meets its requirements. Its conditions say which.',
        ['kubectl describe nodepools'],
      ),
  ),
  sign(
    /exceed limits for nodepool|limits have been exhausted|resource usage.*exceeds limit/,
    () => 'One more node would pass a NodePool’s limits.',
    () =>
      block(
        'A NodePool is at its limits',
        'Compare its spec.limits with its status.resources, and raise the limits if the pod needs that pool.',
        [POOLS],
        { example: '44-pool-at-its-limits' },
      ),
  ),
  sign(
    /unsatisfiable topology constraint for ([a-z -]+), key=(\S+)/,
    (rule, key) => `No node that a NodePool can launch would meet the pod’s ${rule} over ${key}.`,
    (kubectl, rule, key) =>
      block(
        `Its ${rule} demands a place where Karpenter cannot launch`,
        `The only values of ${key} that the rule allows are outside the pool, or the pod’s volume is elsewhere. Karpenter also counts the zones of other pools and nodes.`,
        [POOLS, kubectl.neighbours],
        ZONE_LESSON,
      ),
  ),
  sign(
    /no instance type (?:.*\()?(?:no instance type )?(?:has|had) enough resources(?! and| or|,? had)/,
    () => 'No machine that a NodePool allows is large enough for the pod and the DaemonSets.',
    (kubectl) =>
      block(
        'No machine that the pool allows is large enough',
        'The pod and every DaemonSet must fit on one machine. Check the request, or allow larger sizes.',
        [kubectl.field('containers[*].resources'), POOLS],
        'incident-the-node-that-never-comes',
      ),
  ),
  sign(
    /no instance type .*(?:has|had) (?:the|a) required offering/,
    () => 'No machine that would do is on offer in the zone and capacity type that the pod needs.',
    () =>
      block(
        'No suitable machine is on offer',
        'The types that fit are not sold in that zone or as that capacity type, or have just run out there. Allow more types, zones, or on-demand.',
        [POOLS, CLAIMS],
        'one-sold-out-zone',
      ),
  ),
  sign(
    /no instance type (?:met|which|satisfied)/,
    () => 'No one machine meets the pod’s requirements, the pool’s, and its requests together.',
    (kubectl) =>
      block(
        'The pod and the pool together rule out every machine',
        'Each requirement may be met by some type, but none meets them all and is large enough.',
        [kubectl.field('nodeSelector', 'affinity.nodeAffinity'), POOLS],
      ),
  ),
  sign(
    /label "([^"]+)" does not have known values(?: \(typo of "([^"]+)"\?\))?/,
    (label) => `The pod asks for the label ${label}, which a NodePool does not give its nodes.`,
    (_, label, meant) =>
      misfit(
        `A NodePool does not set the label ${label}`,
        meant
          ? `Karpenter suggests that ${meant} was meant.`
          : 'A label of your own must be in the labels or requirements of the pool that is meant for the pod.',
        [`kubectl get nodepools -o yaml | grep -e ' name:' -e ${word(label, 'LABEL')}`],
      ),
  ),
  sign(
    /incompatible (?:volume )?requirements, key (\S+), (.*?\]) not in (.*?\])/,
    (_key, wanted, offered) => `The pod needs ${wanted}, and a NodePool has ${offered}.`,
    (kubectl, key, wanted, offered) =>
      misfit(
        `The pod and a NodePool disagree on ${key}`,
        `It needs ${wanted}, by its selector or its volume, and the pool has ${offered}.`,
        [kubectl.field('nodeSelector', 'affinity.nodeAffinity'), POOLS],
        key.endsWith('zone') ? ZONE_LESSON : undefined,
      ),
  ),
  sign(
    /did not tolerate (?:taint \(taint=)?([^\s;)]+)/,
    (taint) => `A NodePool has the taint ${taint}, which the pod does not tolerate.`,
    (kubectl) =>
      misfit(
        'NodePools’ taints keep it off',
        'That is right for a pool that is meant for other pods. If one of them is meant for this pod, it lacks a toleration.',
        [kubectl.field('tolerations'), POOLS],
      ),
  ),
  sign(/Pod should schedule on: (\S+?),?(?: |$)/, (place) => `Karpenter expects the pod to go to ${place}.`),
  sign(
    /[Pp]db.* prevents pod evictions|PDB .*prevents pod evictions/,
    () => 'A disruption budget keeps Karpenter from removing a node.',
    () =>
      aside(
        'Karpenter keeps nodes because of a disruption budget',
        'The budget allows no eviction at the moment.',
        ['kubectl get pdb -A'],
        'four-reasons-to-stay',
      ),
  ),
  sign(
    /"karpenter\.sh\/do-not-disrupt" annotation/,
    () => 'The do-not-disrupt annotation keeps Karpenter from removing a node.',
    () =>
      aside(
        'Karpenter keeps nodes because of do-not-disrupt',
        'One annotated pod holds its whole node.',
        ['kubectl get events -A --field-selector reason=DisruptionBlocked'],
        'four-reasons-to-stay',
      ),
  ),
  sign(
    /No allowed disruptions.* due to blocking budget/,
    () => 'A NodePool’s own disruption budget allows no removal now.',
  ),
  sign(
    /[Nn]ot all pods would schedule|which can prevent consolidation/,
    () => 'A node stays, because its pods would not all fit elsewhere.',
    () =>
      aside(
        'Karpenter keeps nodes because their pods fit nowhere else',
        'Karpenter holds pods to their preferred spread and anti-affinity too.',
        ['kubectl get events -A --field-selector reason=Unconsolidatable'],
        'soft-is-nearly-hard',
      ),
  ),
  sign(
    /Can't (?:replace with a cheaper node|remove without creating)|SpotToSpotConsolidation (?:is disabled|requires)/,
    () => 'A node stays, because Karpenter finds no cheaper replacement that it may use.',
  ),
  sign(/\b(launched|registered|initialized) nodeclaim/, (step) => `Karpenter ${step} a machine.`),
  sign(
    /found provisionable pod|computed (?:new nodeclaim|\d* ?unready node)|created nodeclaim|Status condition transitioned/,
    null,
  ),
];

import type * as z from 'zod/mini';
import type { HostPort, PodSpec } from '../../kube/pod.ts';
import { sumResources } from '../../kube/resources.ts';
import { choice, fields, filledText, integer, list, oneOf, optional, optionalText, or } from './fields.ts';
import { dnsLabel } from './names.ts';
import { requirements, toResources, type Requirements, type Thousandths } from './resources.ts';

export const container = fields(
  {
    name: dnsLabel,
    image: filledText,
    resources: requirements,
    restartPolicy: optional(oneOf('Always', 'Never', 'OnFailure')),
    ports: list(
      fields(
        {
          containerPort: integer(1, 65_535),
          hostPort: or(integer(0, 65_535), 0),
          protocol: choice('TCP', 'UDP', 'SCTP'),
          hostIP: optionalText,
        },
        'name',
      ),
    ),
  },
  `command args workingDir env envFrom resizePolicy restartPolicyRules volumeMounts volumeDevices livenessProbe
   readinessProbe startupProbe lifecycle terminationMessagePath terminationMessagePolicy imagePullPolicy
   securityContext stdin stdinOnce tty`,
);

type Container = z.output<typeof container>;
type Asking = Pick<Container, 'resources' | 'restartPolicy'>;

interface Containers {
  readonly containers: readonly Container[];
  readonly initContainers: readonly Container[];
  readonly resources: Requirements;
  readonly overhead: Thousandths;
  readonly hostNetwork: boolean;
}

const isSidecar = ({ restartPolicy }: Asking) => restartPolicy === 'Always';

const SCORED_WHEN_MISSING: Thousandths = new Map([
  ['cpu', 100],
  ['memory', 200 * 2 ** 20 * 1000],
]);

/** The most that the containers ask for at any moment of the pod's life. */
export function containerRequests(
  { containers, initContainers }: Record<'containers' | 'initContainers', readonly Asking[]>,
  whenMissing: Thousandths = new Map(),
) {
  const requestsOf = ({ resources }: Asking) => new Map([...whenMissing, ...resources.limits, ...resources.requests]);
  const peak = sumResources([...containers, ...initContainers.filter(isSidecar)].map(requestsOf));
  let sidecars: Thousandths = new Map();
  for (const init of initContainers) {
    const running = sumResources([sidecars, requestsOf(init)]);
    if (isSidecar(init)) sidecars = running;
    for (const [name, size] of running) peak.set(name, Math.max(size, peak.get(name) ?? 0));
  }
  return peak;
}

export function effectiveRequests(
  pod: Containers,
): Pick<PodSpec, 'requests' | 'scoredCpu' | 'scoredMemory' | 'incomingCpu' | 'incomingMemory'> {
  const asked = containerRequests(pod);
  // A pod-level limit makes a pod-level request: the containers' own if they have one, and otherwise the limit.
  const fromLimits = Array.from(pod.resources.limits, ([name, limit]) => [name, asked.get(name) ?? limit] as const);
  const total = (ofContainers: Thousandths) =>
    toResources(sumResources([new Map([...ofContainers, ...fromLimits, ...pod.resources.requests]), pod.overhead]));
  // With pod-level resources, a stand-in applies only to a resource that no container asks for.
  const podLevel = pod.resources.requests.size + pod.resources.limits.size > 0;
  const withStandIns = containerRequests(pod, SCORED_WHEN_MISSING);
  const scored = total(podLevel ? new Map([...withStandIns, ...asked]) : withStandIns);
  const incoming = toResources(sumResources([withStandIns, pod.overhead]));
  return {
    requests: total(asked),
    scoredCpu: scored.get('cpu') ?? 0,
    scoredMemory: scored.get('memory') ?? 0,
    incomingCpu: incoming.get('cpu') ?? 0,
    incomingMemory: incoming.get('memory') ?? 0,
  };
}

export function hostPortsOf({ containers, initContainers, hostNetwork }: Containers): HostPort[] {
  return [...initContainers.filter(isSidecar), ...containers]
    .flatMap(({ ports }) => ports)
    .map(({ containerPort, hostPort, protocol, hostIP }) => ({
      port: hostPort || (hostNetwork ? containerPort : 0),
      protocol,
      ip: hostIP || '0.0.0.0',
    }))
    .filter(({ port }) => port > 0);
}

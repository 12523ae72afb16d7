import { CloudError, type CloudInstance, type GroupBounds, type NodeIdentity } from '../../core/cloud/cloudProvider.ts';
import { GROUP_FLAGS, type GroupOptions } from '../../core/kube/flags.ts';
import { peakOf, toResources, type Thousandths } from '../../core/kube/containers.ts';
import { parseThousandths } from '../../core/kube/quantity.ts';
import { sumResources, type Resources } from '../../core/kube/resources.ts';
import { SECOND, type Millis } from '../../core/kube/time.ts';
import { containersOf } from '../../core/scenario/schema/containers.ts';
import type { ProtoContainer, NodeSummary, Options, Period, ProtoPod, Quantities, Seconds } from './protocol.ts';
import { required } from './statuses.ts';

const NANOS_PER_MILLI = 1e6;

const STATES = { creating: 'instanceCreating', running: 'instanceRunning', deleting: 'instanceDeleting' };
const ERROR_CLASSES = { OutOfResource: 1, Other: 99 };

/** Each duration's flag, with its old and its new field. */
const DURATIONS = [
  ['scale-down-unneeded-time', 'scaleDownUnneededTime', 'scaleDownUnneededDuration'],
  ['scale-down-unready-time', 'scaleDownUnreadyTime', 'scaleDownUnreadyDuration'],
  ['max-node-provision-time', 'MaxNodeProvisionTime', 'MaxNodeProvisionDuration'],
] as const;

export const groupMessage = (group: GroupBounds) => ({ ...group, debug: group.id });

export const instanceMessage = ({ id, state, error }: CloudInstance) => ({
  id,
  status: {
    instanceState: STATES[state],
    errorInfo: error && {
      errorCode: error.errorCode,
      errorMessage: error.message,
      instanceErrorClass: ERROR_CLASSES[error.errorClass],
    },
  },
});

export const identityOf = ({ name = '', providerID = '', labels = {} }: NodeSummary): NodeIdentity => ({
  name,
  providerId: providerID,
  labels: new Map(Object.entries(labels)),
});

const millisOf = ({ seconds = 0, nanos = 0 }: Seconds): Millis =>
  seconds * SECOND + Math.round(nanos / NANOS_PER_MILLI);

export function spanOf(period: Period): Millis {
  const start = millisOf(required(period.startTimestamp ?? period.startTime, 'start time'));
  const end = millisOf(required(period.endTimestamp ?? period.endTime, 'end time'));
  if (end < start) throw new CloudError('invalid', 'the end time is before the start time');
  return end - start;
}

/** An answer replaces all of the client's defaults, and an old client crashes on a missing duration. */
export function optionsMessage(defaults: Options, own: GroupOptions): Options {
  const answer = {
    ...defaults,
    scaleDownUtilizationThreshold: own['scale-down-utilization-threshold'] ?? defaults.scaleDownUtilizationThreshold,
    scaleDownGpuUtilizationThreshold:
      own['scale-down-gpu-utilization-threshold'] ?? defaults.scaleDownGpuUtilizationThreshold,
    ignoreDaemonSetsUtilization: own['ignore-daemonsets-utilization'] ?? defaults.ignoreDaemonSetsUtilization,
  };
  for (const [flag, oldField, newField] of DURATIONS) {
    const old = defaults[oldField];
    const given = defaults[newField] ?? (old && { nanos: old.duration });
    const span = own[flag] ?? (given ? millisOf(given) : GROUP_FLAGS[flag].fallback);
    answer[oldField] = { duration: span * NANOS_PER_MILLI };
    answer[newField] = { seconds: Math.trunc(span / SECOND), nanos: (span % SECOND) * NANOS_PER_MILLI };
  }
  return answer;
}

function thousandthsOf(quantities: Quantities = {}): Thousandths {
  return new Map(
    Object.entries(quantities).map(([name, quantity]) => {
      const amount = parseThousandths(quantity?.string ?? '');
      if (amount === null || amount < 0)
        throw new CloudError('invalid', `the pod's request for ${name} is no quantity`);
      return [name, amount];
    }),
  );
}

const containerOf = ({ resources, restartPolicy }: ProtoContainer) => ({
  name: '',
  resources: { requests: thousandthsOf(resources?.requests), limits: new Map<string, number>() },
  restartPolicy: restartPolicy === 'Always' ? ('Always' as const) : undefined,
});

export function requestsOf({ spec: { containers = [], initContainers = [], overhead } = {} }: ProtoPod): Resources {
  const pod = { containers: containers.map(containerOf), initContainers: initContainers.map(containerOf) };
  return toResources(sumResources([peakOf(containersOf(pod), 'requests'), thousandthsOf(overhead)]));
}

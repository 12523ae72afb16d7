import { fileURLToPath } from 'node:url';
import { loadSync, type ServiceDefinition } from '@grpc/proto-loader';

const definitions = loadSync(fileURLToPath(new URL('cloudProvider.proto', import.meta.url)), {
  keepCase: true,
  longs: Number,
  enums: String,
});

const methods = definitions['clusterautoscaler.cloudprovider.v1.externalgrpc.CloudProvider'] as ServiceDefinition;

// Given a Buffer, the decoder accepts a string that is cut short. Given plain bytes, it refuses one.
export const SERVICE: ServiceDefinition = Object.fromEntries(
  Object.entries(methods).map(([name, method]) => [
    name,
    { ...method, requestDeserialize: (bytes) => method.requestDeserialize(new Uint8Array(bytes) as Buffer) },
  ]),
);

// The messages that arrive, as decoded: a field that is absent or zero is left out.

export interface NodeSummary {
  readonly providerID?: string;
  readonly name?: string;
  readonly labels?: Record<string, string>;
}

export interface Seconds {
  readonly seconds?: number;
  readonly nanos?: number;
}

export interface Period {
  readonly startTime?: Seconds;
  readonly endTime?: Seconds;
  readonly startTimestamp?: Seconds;
  readonly endTimestamp?: Seconds;
}

export type Quantities = Record<string, { readonly string?: string } | null>;

export interface ProtoContainer {
  readonly resources?: { readonly requests?: Quantities };
  readonly restartPolicy?: string;
}

export interface ProtoPod {
  readonly spec?: {
    readonly containers?: readonly ProtoContainer[];
    readonly initContainers?: readonly ProtoContainer[];
    readonly overhead?: Quantities;
  };
}

export interface Options
  extends
    Partial<Record<'scaleDownUnneededTime' | 'scaleDownUnreadyTime' | 'MaxNodeProvisionTime', { duration?: number }>>,
    Partial<Record<'scaleDownUnneededDuration' | 'scaleDownUnreadyDuration' | 'MaxNodeProvisionDuration', Seconds>> {
  readonly scaleDownUtilizationThreshold?: number;
  readonly scaleDownGpuUtilizationThreshold?: number;
  readonly ignoreDaemonSetsUtilization?: boolean;
}

/** Every field of every request. */
export interface ProtoRequest extends Period {
  readonly id?: string;
  readonly delta?: number;
  readonly node?: NodeSummary;
  readonly nodes?: readonly NodeSummary[];
  readonly defaults?: Options;
  readonly pod?: ProtoPod;
  readonly pod_bytes?: ProtoPod;
}

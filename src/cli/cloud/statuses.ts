import { status } from '@grpc/grpc-js';
import { CloudError } from '../../core/cloud/cloudProvider.ts';
import { LimitError } from '../../core/kube/limits.ts';

/** A refusal that comes from the protocol, before the cloud is asked. */
export class StatusError extends Error {
  override name = 'StatusError';
  readonly code: status;

  constructor(code: status, message: string) {
    super(message);
    this.code = code;
  }
}

/** By the protocol's convention, a missing part is a plain error, as is an unknown group. */
export function required<Part>(part: Part | undefined, name: string): Part {
  if (part === undefined) throw new StatusError(status.UNKNOWN, `the request has no ${name}`);
  return part;
}

const STATUS_OF_REFUSAL: Record<CloudError['kind'], status> = {
  unknownGroup: status.UNKNOWN,
  invalid: status.INVALID_ARGUMENT,
  outOfBounds: status.OUT_OF_RANGE,
  foreignNode: status.NOT_FOUND,
  unavailable: status.UNAVAILABLE,
};

export function statusOf(error: unknown): status {
  if (error instanceof StatusError) return error.code;
  if (error instanceof CloudError) return STATUS_OF_REFUSAL[error.kind];
  return error instanceof LimitError ? status.RESOURCE_EXHAUSTED : status.INTERNAL;
}

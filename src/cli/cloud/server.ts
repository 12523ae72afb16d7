import { readFileSync } from 'node:fs';
import { isIPv6 } from 'node:net';
import { createSecureContext } from 'node:tls';
import { promisify } from 'node:util';
import { logVerbosity, Server, ServerCredentials, setLogVerbosity, type handleUnaryCall } from '@grpc/grpc-js';
import type { CloudProvider } from '../../core/cloud/cloudProvider.ts';
import { causeOf, InputError } from '../failure.ts';
import { CALLS } from './calls.ts';
import { SERVICE, type ProtoRequest } from './protocol.ts';
import { statusOf } from './statuses.ts';

/** Paths of PEM files. */
export interface TlsFiles {
  readonly cert: string;
  readonly key: string;
  readonly cacert: string;
}

export interface Endpoint {
  readonly host: string;
  readonly port: number;
  readonly tls: TlsFiles | null;
}

/** Runs one call against the cloud, and returns its result. */
export type CloudAccess = <Result>(call: (cloud: CloudProvider) => Result) => Result;

const MAX_REQUEST_BYTES = 4 * 2 ** 20;
const MAX_DETAIL_LENGTH = 500;

const addressOf = (host: string, port: number): string => `${isIPv6(host) ? `[${host}]` : host}:${port}`;

function readPem(path: string, holds: RegExp, what: string): Buffer {
  try {
    const bytes = readFileSync(path);
    if (!holds.test(bytes.toString())) throw new Error(`it holds no ${what} in PEM form`);
    return bytes;
  } catch (error) {
    throw new InputError(`cannot use ${path}: ${causeOf(error)}.`);
  }
}

function mutualTls(files: TlsFiles): ServerCredentials {
  const cert = readPem(files.cert, /BEGIN CERTIFICATE/, 'certificate');
  const key = readPem(files.key, /PRIVATE KEY/, 'private key');
  const ca = readPem(files.cacert, /BEGIN CERTIFICATE/, 'certificate');
  try {
    createSecureContext({ cert, key, ca });
  } catch (error) {
    throw new InputError(`cannot use ${files.cert} with ${files.key}: ${causeOf(error)}.`);
  }
  return ServerCredentials.createSsl(ca, [{ cert_chain: cert, private_key: key }], true);
}

const handlerOf =
  (access: CloudAccess, call: (typeof CALLS)[string]): handleUnaryCall<ProtoRequest, object> =>
  ({ request }, reply) => {
    try {
      reply(null, access((cloud) => call(cloud, request)) ?? {});
    } catch (error) {
      // The text quotes the request, and travels in a header: as such it must be short, and encodable.
      const details = Buffer.from(causeOf(error).slice(0, MAX_DETAIL_LENGTH)).toString();
      reply({ code: statusOf(error), details });
    }
  };

export async function serveCloud(
  access: CloudAccess,
  { host, port, tls }: Endpoint,
): Promise<{ address: string; close: () => void }> {
  const credentials = tls ? mutualTls(tls) : ServerCredentials.createInsecure();
  setLogVerbosity(logVerbosity.NONE);
  const server = new Server({ 'grpc.max_receive_message_length': MAX_REQUEST_BYTES });
  const handlers = Object.entries(CALLS).map(([name, call]) => [name, handlerOf(access, call)]);
  server.addService(SERVICE, Object.fromEntries(handlers));
  const bound = await promisify(server.bindAsync.bind(server))(addressOf(host, port), credentials).catch(
    (error: unknown) => {
      throw new InputError(`cannot listen on ${addressOf(host, port)}: ${causeOf(error)}.`);
    },
  );
  return { address: addressOf(host, bound), close: () => server.forceShutdown() };
}

import { promisify } from 'node:util';
import { Client, credentials, status } from '@grpc/grpc-js';
import { onTestFinished } from 'vitest';
import { CloudError } from '../../../core/cloud/cloudProvider.ts';
import { amountFrom, parseThousandths } from '../../../core/kube/quantity.ts';
import { formatQuantity } from '../../../core/kube/resources.ts';
import { load } from '../../../core/testing/scenarios.ts';
import { CloudRun } from '../cloudRun.ts';
import { SERVICE } from '../protocol.ts';
import { serveCloud } from '../server.ts';

const same = (bytes) => bytes;

/** A client that lasts as long as the test. `send` takes and gives bytes, and `call` messages. */
export function connect(address, channelCredentials = credentials.createInsecure()) {
  const client = new Client(address, channelCredentials, { 'grpc.enable_http_proxy': 0 });
  onTestFinished(() => client.close());
  const send = (method, bytes) =>
    promisify(client.makeUnaryRequest.bind(client))(SERVICE[method].path, same, same, bytes);
  const call = async (method, request = {}) =>
    SERVICE[method].responseDeserialize(await send(method, SERVICE[method].requestSerialize(request)));
  return { send, call };
}

/** A running server whose clock the test moves. */
export async function startServer(objects, tls = null) {
  const run = new CloudRun(load(objects));
  run.runUntil(0);
  const { address, close } = await serveCloud((call) => call(run.cloud.provider), { host: '127.0.0.1', port: 0, tls });
  onTestFinished(close);
  return { run, address };
}

const REFUSALS = {
  [status.UNKNOWN]: 'unknownGroup',
  [status.INVALID_ARGUMENT]: 'invalid',
  [status.OUT_OF_RANGE]: 'outOfBounds',
  [status.NOT_FOUND]: 'foreignNode',
  [status.UNAVAILABLE]: 'unavailable',
};
const STATES = { instanceCreating: 'creating', instanceRunning: 'running', instanceDeleting: 'deleting' };

const bounds = ({ id, minSize = 0, maxSize = 0 }) => (id ? { id, minSize, maxSize } : null);
const summary = ({ name, providerId, labels }) => ({
  name,
  providerID: providerId,
  labels: Object.fromEntries(labels),
});
const period = (span) => ({ startTimestamp: { seconds: 1000 }, endTimestamp: { seconds: 1000 + span / 1000 } });

const instance = ({ id, status: { instanceState, errorInfo } }) => ({
  id,
  state: STATES[instanceState],
  error: errorInfo
    ? { errorClass: errorInfo.instanceErrorClass === 1 ? 'OutOfResource' : 'Other', errorCode: errorInfo.errorCode }
    : null,
});

/** The calls of a `CloudProvider`, made over the wire. */
export function remoteProvider(address) {
  const client = connect(address);
  const call = (method, request) =>
    client.call(method, request).catch((error) => {
      throw error.code in REFUSALS ? new CloudError(REFUSALS[error.code], error.details) : error;
    });
  return {
    refresh: () => call('Refresh'),
    cleanup: () => call('Cleanup'),
    nodeGroups: async () => (await call('NodeGroups')).nodeGroups.map(bounds),
    nodeGroupForNode: async (node) => bounds((await call('NodeGroupForNode', { node: summary(node) })).nodeGroup),
    targetSize: async (id) => (await call('NodeGroupTargetSize', { id })).targetSize ?? 0,
    increaseSize: (id, delta) => call('NodeGroupIncreaseSize', { id, delta }),
    decreaseTargetSize: (id, delta) => call('NodeGroupDecreaseTargetSize', { id, delta }),
    deleteNodes: (id, nodes) => call('NodeGroupDeleteNodes', { id, nodes: nodes.map(summary) }),
    instances: async (id) => ((await call('NodeGroupNodes', { id })).instances ?? []).map(instance),
    async templateNode(id) {
      const { metadata, spec, status: resources } = (await call('NodeGroupTemplateNodeInfo', { id })).nodeBytes;
      const capacity = Object.entries(resources.capacity).map(([name, { string }]) => [
        name,
        amountFrom(name, parseThousandths(string)),
      ]);
      return {
        providerId: spec.providerID,
        labels: new Map(Object.entries(metadata.labels)),
        capacity: new Map(capacity),
      };
    },
    options: (id) =>
      call('NodeGroupGetOptions', { id, defaults: {} }).then(
        ({ nodeGroupAutoscalingOptions: own }) => ({
          'scale-down-unneeded-time': own.scaleDownUnneededDuration.seconds * 1000,
        }),
        (error) => (error.code === status.UNIMPLEMENTED ? null : Promise.reject(error)),
      ),
    nodePrice: async (node, span) => (await call('PricingNodePrice', { node: summary(node), ...period(span) })).price,
    async podPrice(amounts, span) {
      const requests = Object.fromEntries([...amounts].map(([name, n]) => [name, { string: formatQuantity(name, n) }]));
      const pod = { spec: { containers: [{ resources: { requests } }] } };
      return (await call('PricingPodPrice', { pod_bytes: pod, ...period(span) })).price;
    },
    gpuLabel: async () => (await call('GPULabel')).label,
    gpuTypes: async () => Object.keys((await call('GetAvailableGPUTypes')).gpuTypes ?? {}),
  };
}

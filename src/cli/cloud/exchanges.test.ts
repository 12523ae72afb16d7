import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { node, nodeGroup, scenario } from '../../core/testing/builders.ts';
import { CALLS } from './calls.ts';
import { SERVICE } from './protocol.ts';
import { connect, startServer } from './testing/grpcClient.ts';

const FREE_TEXT = ['debug', 'errorMessage'];
const ZEROS = [0, '', false];

/** Proto3 does not tell a zero from an absent field. */
const comparable = (message) =>
  JSON.parse(
    JSON.stringify(message, (key, value) => (FREE_TEXT.includes(key) || ZEROS.includes(value) ? undefined : value)),
  );

const group = (name, spec) => nodeGroup(name, null, spec);
const events = (...list) => scenario({ events: list.map((event) => ({ at: '0s', ...event })) });
const grown = (objects, id, delta) => ({ objects, prepare: (run) => run.cloud.provider.increaseSize(id, delta) });
const soldOut = grown([group('small'), events({ cloudFault: { kind: 'stockout' } })], 'small', 2);

const BATCH = group('batch', {
  template: {
    metadata: { labels: { pool: 'batch' } },
    spec: { taints: [{ key: 'dedicated', value: 'batch', effect: 'NoSchedule' }] },
    status: { allocatable: { cpu: '8', memory: '32Gi', pods: '110' } },
  },
});

const USUAL_GROUPS = [
  nodeGroup('general-a', 'zone-a', { size: 1, maxSize: 5 }),
  BATCH,
  group('spot'),
  group('on-demand', { pricePerHour: 0.2 }),
  group('quick', { options: { 'scale-down-unneeded-time': '3s' } }),
  group('eager', { options: { 'scale-down-unneeded-time': '3s', 'scale-down-utilization-threshold': 0.8 } }),
  group('optioned', { options: { 'scale-down-unready-time': '20m' } }),
];

/** The state in which the recorded call was made, where the usual groups will not do. */
const STATES = {
  NodeGroups: () => ({
    objects: [group('general'), ...['reserved', 'burst'].map((name, i) => group(name, { minSize: i + 1 }))],
  }),
  NodeGroupTargetSize: ({ response }) => ({ objects: [group('general', { size: response.targetSize ?? 0 })] }),
  NodeGroupDeleteNodes: ({ request: { id } }) =>
    id === 'small' ? soldOut : { objects: [group(id), node('node-1', null, { labels: { 'skewlab/node-group': id } })] },
  NodeGroupDecreaseTargetSize: () => ({
    objects: [
      group('general', { size: 1 }),
      events({ cloudFault: { kind: 'apiError' } }, { interrupt: { node: 'general-1' } }),
    ],
    prepare: (run) => run.runUntil(120_000),
  }),
  NodeGroupNodes({ request, response: { instances } }) {
    const size = instances.filter(({ status }) => status.instanceState === 'instanceRunning').length;
    return request.id === 'small' ? soldOut : grown([group('general', { size })], 'general', instances.length - size);
  },
};

describe.each(['grpc-exchanges.jsonl', 'grpc-exchanges-1.36.jsonl'])('the real client’s requests in %s', (file) => {
  const exchanges = readFileSync(`recordings/${file}`, 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

  it('cover every call', () => {
    expect(new Set(exchanges.map(({ method }) => method))).toEqual(new Set(Object.keys(CALLS)));
  });

  it.each(exchanges)('get the recorded reply to $method (%#)', async (exchange) => {
    const { method, requestBase64, responseBase64, response } = exchange;
    const { objects, prepare } = STATES[method]?.(exchange) ?? { objects: USUAL_GROUPS };
    const { run, address } = await startServer(objects);
    prepare?.(run);
    const decode = (bytes) => comparable(SERVICE[method].responseDeserialize(bytes));
    const reply = decode(await connect(address).send(method, Buffer.from(requestBase64, 'base64')));
    const recorded = decode(Buffer.from(responseBase64, 'base64'));
    // Decoding with our own .proto must lose nothing that was recorded. Only `nodeBytes` was kept undecoded.
    expect(recorded).toMatchObject(comparable({ ...response, nodeBytes: response.nodeBytes && { metadata: {} } }));
    expect(reply).toMatchObject(recorded);
    if (response.nodeGroup) expect(reply.nodeGroup.id).toBe(response.nodeGroup.id);
  });
});

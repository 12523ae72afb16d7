import { readFileSync } from 'node:fs';
import { credentials, status } from '@grpc/grpc-js';
import { describe, expect, it } from 'vitest';
import { providerSuite } from '../../core/cloud/testing/providerSuite.ts';
import { nodeGroup } from '../../core/testing/builders.ts';
import { connect, remoteProvider, startServer } from './testing/grpcClient.ts';

const GROUP = nodeGroup('a', 'zone-a', { size: 1, maxSize: 1e9, options: { 'scale-down-unneeded-time': '1.5s' } });
const HOUR = { startTime: { seconds: 0 }, endTime: { seconds: 3600 } };
const container = (cpu, restartPolicy) => ({ resources: { requests: { cpu: { string: cpu } } }, restartPolicy });

const open = async () => connect((await startServer([GROUP])).address);

describe('the provider, over gRPC', () => {
  providerSuite(async (...objects) => {
    const { run, address } = await startServer(objects);
    return { cloud: remoteProvider(address), runUntil: (time) => run.runUntil(time) };
  });
});

describe('the server', () => {
  it.each([
    ['bytes that are no message', 'NodeGroupIncreaseSize', Buffer.from('ffffffffffffff', 'hex'), status.INTERNAL],
    ['a request that is cut short', 'NodeGroupIncreaseSize', Buffer.from('0801120561', 'hex'), status.INTERNAL],
    ['an oversized request', 'NodeGroupIncreaseSize', { id: 'a'.repeat(5e6), delta: 1 }, status.RESOURCE_EXHAUSTED],
    ['a very long unknown group', 'NodeGroupNodes', { id: `a${'😀'.repeat(50_000)}` }, status.UNKNOWN],
    ['an increase past the node limit', 'NodeGroupIncreaseSize', { id: 'a', delta: 1e8 }, status.RESOURCE_EXHAUSTED],
    ['a query without its node', 'NodeGroupForNode', {}, status.UNKNOWN],
    ['options without defaults', 'NodeGroupGetOptions', { id: 'a' }, status.UNKNOWN],
    ['a price without times', 'PricingPodPrice', { pod: {} }, status.UNKNOWN],
    ['a price without its pod', 'PricingPodPrice', HOUR, status.UNKNOWN],
    [
      'a span that runs backwards',
      'PricingPodPrice',
      { pod: {}, startTime: { seconds: 1 }, endTime: {} },
      status.INVALID_ARGUMENT,
    ],
    [
      'a request that is no quantity',
      'PricingPodPrice',
      { pod: { spec: { containers: [container('lots')] } }, ...HOUR },
      status.INVALID_ARGUMENT,
    ],
  ])('refuses %s, and goes on as before', async (_, method, request, code) => {
    const { send, call } = await open();
    await expect((Buffer.isBuffer(request) ? send : call)(method, request)).rejects.toMatchObject({ code });
    expect(await call('NodeGroupTargetSize', { id: 'a' })).toEqual({ targetSize: 1 });
  });

  it('takes each default from its own field, and writes every duration both ways', async () => {
    const defaults = {
      scaleDownUtilizationThreshold: 0.3,
      scaleDownGpuUtilizationThreshold: 0.7,
      scaleDownUnneededTime: { duration: 1e9 },
      scaleDownUnreadyTime: { duration: 7e9 },
      zeroOrMaxNodeScaling: true,
    };
    const answer = await (await open()).call('NodeGroupGetOptions', { id: 'a', defaults });
    expect(answer.nodeGroupAutoscalingOptions).toMatchObject({
      ...defaults,
      scaleDownUnneededTime: { duration: 1.5e9 },
      scaleDownUnneededDuration: { seconds: 1, nanos: 5e8 },
      scaleDownUnreadyDuration: { seconds: 7 },
      MaxNodeProvisionTime: { duration: 900e9 },
      MaxNodeProvisionDuration: { seconds: 900 },
    });
  });

  it('prices a pod by its peak, with sidecars and overhead', async () => {
    const initContainers = [container('1', 'Always'), container('3')];
    const pod = { spec: { initContainers, containers: [container('2')], overhead: { cpu: { string: '1' } } } };
    expect((await (await open()).call('PricingPodPrice', { pod, ...HOUR })).price).toBeCloseTo(5 * 0.03);
  });
});

describe('mutual TLS', () => {
  const path = (name) => `src/cli/cloud/testing/certificates/${name}`;
  const pem = (name) => readFileSync(path(name));
  const FILES = { cert: path('server.crt'), key: path('server.key'), cacert: path('client.crt') };
  const as = (name) => credentials.createSsl(pem('server.crt'), name && pem(`${name}.key`), name && pem(`${name}.crt`));

  async function refresh(channelCredentials) {
    const { address } = await startServer([GROUP], FILES);
    return connect(address.replace('127.0.0.1', 'localhost'), channelCredentials).call('Refresh');
  }

  it('serves a client that the authority vouches for', async () => {
    expect(await refresh(as('client'))).toEqual({});
  });

  it.each([
    ['speaks plaintext', credentials.createInsecure()],
    ['has no certificate', as(null)],
    ['has a certificate from elsewhere', as('server')],
  ])('turns away a client that %s', async (_, channelCredentials) => {
    await expect(refresh(channelCredentials)).rejects.toMatchObject({ code: status.UNAVAILABLE });
  });

  it.each([
    [{ key: path('client.key') }, /cannot use .*server.crt with .*client.key/],
    [{ cacert: path('client.key') }, /holds no certificate/],
    [{ cert: path('missing.crt') }, /no such file/],
  ])('names the fault in %j', async (change, message) => {
    await expect(startServer([GROUP], { ...FILES, ...change })).rejects.toThrow(message);
  });
});

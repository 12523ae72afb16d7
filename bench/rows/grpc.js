import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { credentials, makeClientConstructor } from '@grpc/grpc-js';
import { loadSync } from '@grpc/proto-loader';
import { quantile } from 'd3-array';
import { asList, SKEWLAB } from '../measure.js';
import { nodeGroup, times, ZONES } from '../workloads.js';

const PROTO = fileURLToPath(new URL('../../dist/node/cloudProvider.proto', import.meta.url));
const GROUPS = times(100, (index) => nodeGroup(`group-${index}`, ZONES[index % 3], 50));
const LOOPS = 5;

async function addressOf(server) {
  for await (const line of createInterface({ input: server.stdout })) {
    const [address] = /127\.0\.0\.1:\d+/.exec(line) ?? [];
    if (address) return address;
  }
  throw new Error('The server did not start.');
}

/** The calls of one autoscaler loop, in which every group also grows and shrinks. */
async function loop(call) {
  await call('Refresh', {});
  for (const { id } of (await call('NodeGroups', {})).nodeGroups) {
    await call('NodeGroupTargetSize', { id });
    await call('NodeGroupTemplateNodeInfo', { id });
    await call('NodeGroupIncreaseSize', { id, delta: 1 });
    const nodes = (await call('NodeGroupNodes', { id })).instances.map((instance) => ({ providerID: instance.id }));
    for (const node of nodes.slice(0, 5)) await call('NodeGroupForNode', { node });
    await call('NodeGroupDeleteNodes', { id, nodes: nodes.slice(-1) });
  }
}

async function timeCalls(address) {
  const service = loadSync(PROTO, { keepCase: true })['clusterautoscaler.cloudprovider.v1.externalgrpc.CloudProvider'];
  const Client = makeClientConstructor(service, 'CloudProvider');
  const client = new Client(address, credentials.createInsecure(), { 'grpc.enable_http_proxy': 0 });
  const spans = [];
  async function call(method, request) {
    const start = performance.now();
    const reply = await promisify(client[method].bind(client))(request);
    spans.push(performance.now() - start);
    return reply;
  }
  for (let count = 0; count < LOOPS; count++) await loop(call);
  client.close();
  return spans;
}

async function latency() {
  const server = spawn(process.execPath, [SKEWLAB, 'cloud', '--port', '0', '-'], {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  try {
    server.stdin.end(asList(GROUPS));
    const address = await addressOf(server);
    server.stdout.resume();
    const spans = await timeCalls(address);
    return [
      { what: 'median call', value: quantile(spans, 0.5), unit: 'ms' },
      { what: '99th percentile', value: quantile(spans, 0.99), unit: 'ms', most: 10 },
    ];
  } finally {
    server.kill();
  }
}

export const rows = [{ name: 'gRPC: 100 groups and 5,000 instances', measure: latency }];

import { describe, expect, it } from 'vitest';
import { nodeGroup, scenario } from '../../core/testing/builders.ts';
import { eventually, skewlab, startSkewlab } from '../testing/command.ts';
import { asList, temporaryFile } from '../testing/files.ts';
import { exposureWarning } from './instructions.ts';
import { startApiServer } from './testing/apiServer.ts';
import { connect } from './testing/grpcClient.ts';

const SETTINGS = scenario({
  clusterAutoscaler: { expander: 'priority,price', 'scan-interval': '2s', 'cores-total': '0:64' },
  events: [
    { at: '100ms', cloudFault: { kind: 'apiError', nodeGroup: 'b' } },
    { at: '1m', cordon: { node: 'a-1' } },
  ],
});
const cloudFile = () =>
  temporaryFile(
    'cloud.json',
    asList(SETTINGS, nodeGroup('a', 'zone-a', { size: 1, bootTime: '100ms' }), nodeGroup('b', 'zone-b')),
  );

async function startCloud(...flags) {
  const command = startSkewlab(['cloud', '--port', '0', ...flags, cloudFile()]);
  return { ...command, ...connect(await command.printed(/(?<=address: ")[^"]+(?=")/)) };
}

describe('skewlab cloud', () => {
  it('says how to connect, plays boots and faults in real time, and logs each change', async () => {
    const { call, printed, stop } = await startCloud();
    await printed(/--cloud-provider=externalgrpc .*--scan-interval=2s --expander=priority,price --cores-total=0:64\n/);
    await printed(/not played: cordon/);
    await call('NodeGroupIncreaseSize', { id: 'a', delta: 1 });
    await printed(/NodeGroupIncreaseSize a \+1\n[^]*a-2 is Ready/);
    await printed(/The apiError fault in b begins/);
    await expect(call('NodeGroupIncreaseSize', { id: 'b', delta: 1 })).rejects.toThrow(/unavailable/);
    await printed(/NodeGroupIncreaseSize b \+1: refused/);
    expect(await stop()).toBe(0);
  });

  it('names the cluster first, and removes its Nodes on exit', async () => {
    const api = await startApiServer();
    const { call, output, stop } = await startCloud('--kubeconfig', api.kubeconfig);
    expect(output()).toMatch(/^Nodes will be added to the cluster stand-in \(http/m);
    await call('NodeGroupIncreaseSize', { id: 'a', delta: 1 });
    await eventually(() => expect([...api.nodes.keys()]).toEqual(['a-1', 'a-2']));
    expect([await stop(), api.nodes.size]).toEqual([0, 0]);
  });

  it('does not start without its cluster', async () => {
    const api = Object.assign(await startApiServer(), { away: true });
    const { ended, output } = startSkewlab(['cloud', '--port', '0', '--kubeconfig', api.kubeconfig, cloudFile()]);
    expect([(await ended)[0], output()]).toEqual([2, expect.stringMatching(/cannot list the Nodes of stand-in/)]);
  });

  it('does not quote a broken kubeconfig', () => {
    const { status, stderr } = skewlab([
      'cloud',
      '--kubeconfig',
      temporaryFile('config', 'token: hunter2\n  oops: ['),
      cloudFile(),
    ]);
    expect([status, stderr.includes('cannot use the kubeconfig'), stderr.includes('hunter2')]).toEqual([
      2,
      true,
      false,
    ]);
  });

  it.each([
    ['127.0.0.1', false, false],
    ['::1', false, false],
    ['localhost', false, false],
    ['0.0.0.0', false, true],
    ['::', false, true],
    ['0.0.0.0', true, false],
  ])('on %s, with TLS %s, has a warning: %s', (host, secure, warns) => {
    expect(exposureWarning(host, secure) !== null).toBe(warns);
  });
});

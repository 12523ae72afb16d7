import { afterEach, describe, expect, it, onTestFinished, vi } from 'vitest';
import { nodeGroup } from '../../core/testing/builders.ts';
import { load } from '../../core/testing/scenarios.ts';
import { CloudRun } from './cloudRun.ts';
import { NodeApi } from './nodeApi.ts';
import { NodeMirror } from './nodeMirror.ts';
import { startApiServer } from './testing/apiServer.ts';

const STRANGER = { metadata: { name: 'a-1', uid: 'theirs' } };

afterEach(() => vi.useRealTimers());

async function mirrorTo(prepare = () => {}) {
  const server = await startApiServer();
  prepare(server);
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  const run = new CloudRun(load(nodeGroup('a', 'zone-a', { size: 2 })));
  const warnings = [];
  const mirror = new NodeMirror(run.cluster, new NodeApi(server.kubeconfig), (text) => warnings.push(text));
  onTestFinished(() => mirror.close());
  const names = () => [...server.nodes.keys()].sort();
  // Polling moves the faked clock too, so retries and heartbeats come without a real wait.
  const until = (check) => vi.waitFor(() => (vi.advanceTimersByTime(5000), check()), { interval: 10, timeout: 20_000 });
  return { server, run, mirror, warnings, names, until };
}

describe('the Nodes in a real cluster', () => {
  it('follow boots and deletions, and go on exit', async () => {
    const { server, run, mirror, names, until } = await mirrorTo();
    run.cloud.provider.increaseSize('a', 1);
    run.cloud.provider.deleteNodes('a', [{ providerId: 'skewlab://a/a-1' }]);
    run.runUntil(90_000);
    await until(() => expect(names()).toEqual(['a-2', 'a-3']));
    expect(server.nodes.get('a-3')).toMatchObject({
      spec: { providerID: 'skewlab://a/a-3' },
      status: { allocatable: { cpu: '4', memory: '16Gi' }, conditions: [{ type: 'Ready', status: 'True' }] },
    });
    expect([await mirror.close(), names()]).toEqual([[], []]);
  });

  it('are kept Ready, and come back when someone deletes them', async () => {
    const { server, names, until } = await mirrorTo();
    await until(() => expect(names()).toEqual(['a-1', 'a-2']));
    server.nodes.delete('a-1');
    server.nodes.get('a-2').status.conditions = [];
    await until(() => expect([names(), server.nodes.get('a-2').status.conditions.length]).toEqual([['a-1', 'a-2'], 1]));
  });

  it('leave alone a Node that had the name first', async () => {
    const { server, mirror, warnings, until } = await mirrorTo(({ nodes }) =>
      nodes.set('a-1', structuredClone(STRANGER)),
    );
    await until(() => expect(warnings).toEqual([expect.stringMatching(/a-1 is already in the cluster/)]));
    await mirror.close();
    expect([...server.nodes.values()]).toEqual([STRANGER]);
  });

  it('leave alone a Node that took the name later', async () => {
    const { server, mirror, names, until } = await mirrorTo();
    await until(() => expect(names()).toEqual(['a-1', 'a-2']));
    server.nodes.set('a-1', structuredClone(STRANGER));
    expect([await mirror.close(), [...server.nodes.values()]]).toEqual([[], [STRANGER]]);
  });

  it.each(['away', 'losesReplies'])('catch up after an API server that is %s, with one warning', async (trouble) => {
    const { server, mirror, warnings, names, until } = await mirrorTo((api) => (api[trouble] = true));
    await until(() => expect(warnings).toEqual([expect.stringMatching(/Trying again/)]));
    server[trouble] = false;
    await until(() => expect(names()).toEqual(['a-1', 'a-2']));
    expect([await mirror.close(), names()]).toEqual([[], []]);
  });

  it('are named on exit when they could not be removed', async () => {
    const { server, mirror, names, until } = await mirrorTo();
    await until(() => expect(names()).toEqual(['a-1', 'a-2']));
    server.away = true;
    expect((await mirror.close()).sort()).toEqual(['a-1', 'a-2']);
  });
});

import { expect, test } from 'vitest';
import { workload } from '../../testing/builders.ts';
import { neverReady, nodes, play } from '../testing/play.ts';

const logs = (spec = {}, template = {}) => workload('DaemonSet', 'logs', spec, template);
const tainted = (effect) => nodes('a1', { spec: { taints: [{ key: 'dedicated', effect }] } })[0];

test.each([
  ['follows a node that joins', { apply: nodes('c1')[0] }, [1, 1, 1]],
  ['stays through a drain', { drain: { node: 'a1' } }, [1, 1, 0]],
  ['stays through an outage', { outage: { node: 'a1' } }, [1, 1, 0]],
  ['stays under a new NoSchedule taint', { apply: tainted('NoSchedule') }, [1, 1, 0]],
  ['leaves under a new NoExecute taint', { apply: tainted('NoExecute') }, [0, 1, 0]],
  ['replaces a deleted pod', { delete: { object: 'Pod/logs-1-1' } }, [1, 1, 0]],
])('a DaemonSet %s', (_, action, expected) => {
  expect(
    play([[20, action]], nodes('a1 b1'), logs())
      .at(900)
      .perZone(),
  ).toEqual(expected);
});

test('a Pending pod goes when its node does', () => {
  const run = play([[20, { delete: { object: 'Node/a1' } }]], nodes('a1'), logs({}, { cpu: '8' }));
  expect([run.at(19).phases(), run.at(20).phases()]).toEqual([{ 'logs-1-1': 'Pending' }, {}]);
});

test.each([
  ['one node at a time', {}, ['20', '35', '50']],
  ['as many nodes as maxUnavailable allows', { maxUnavailable: 2 }, ['20', '20', '35']],
  ['with maxSurge, only once the new pod is Ready', { maxSurge: 1, maxUnavailable: 0 }, ['30', '40', '50']],
])('a rollout removes old pods %s', (_, rollingUpdate, times) => {
  const run = play(
    [[20, { restart: { workload: 'DaemonSet/logs' } }]],
    nodes('a1 b1 c1'),
    logs({ updateStrategy: { rollingUpdate } }),
  ).at(100);
  expect(run.said('SuccessfulDelete').map((line) => line.split(' ')[0])).toEqual(times);
  expect(run.names()).toEqual(['logs-2-1', 'logs-2-2', 'logs-2-3']);
});

test('a rollout stops at a pod that never becomes Ready', () => {
  const run = play([[20, { apply: neverReady(logs()) }]], nodes('a1 b1 c1'), logs()).at(600);
  expect(run.status('DaemonSet/logs')).toEqual({ text: 'Rollout stuck: 1 of 3 new', stuck: true });
});

import { expect, test } from 'vitest';
import { run, textOf } from '../../testing/scenarios.ts';
import { RUN_HERE } from '../runner.ts';
import { upgrade } from './upgrade.ts';

const node = (name, { cpu = 4, memory = '16Gi', spec = {}, version = '' } = {}) => ({
  apiVersion: 'v1',
  kind: 'Node',
  metadata: { name, labels: { 'kubernetes.io/hostname': name } },
  spec,
  status: { allocatable: { cpu, memory, pods: 110 }, nodeInfo: { kubeletVersion: version } },
});
const container = (requests, more = {}) => ({ name: 'main', image: 'app', resources: { requests }, ...more });
const deployment = (name, replicas, spec) => ({
  apiVersion: 'apps/v1',
  kind: 'Deployment',
  metadata: { name },
  spec: {
    replicas,
    selector: { matchLabels: { app: name } },
    template: { metadata: { labels: { app: name } }, spec: { containers: [container({ cpu: 1 })], ...spec } },
  },
});
const scenario = (spec) => ({ apiVersion: 'skewlab/v1', kind: 'Scenario', spec: { duration: '10m', ...spec } });
const ask = (objects, options) => upgrade(textOf(objects), options, RUN_HERE);
const effectsOf = ({ changes }) => Object.fromEntries(changes.map(({ name, effects }) => [name, effects]));

test('a scenario that no change touches lists none, from its nodes’ version to the next', async () => {
  const answer = await ask([node('n1', { version: 'v1.32.4-eks-5e0fdde' }), deployment('web', 2)], {});
  expect(answer).toMatchObject({ from: '1.32', to: '1.33', changes: [] });
  expect(answer.untouched).toHaveLength(4);
});

test('a sidecar’s host port leaves a pod Pending from 1.34, and the effect is put down to that change alone', async () => {
  const sidecar = container(
    {},
    { name: 'proxy', restartPolicy: 'Always', ports: [{ containerPort: 80, hostPort: 80 }] },
  );
  const effects = effectsOf(
    await ask([node('n1'), deployment('web', 2, { initContainers: [sidecar] })], { from: '1.31', to: '1.36' }),
  );
  expect(Object.keys(effects)).toEqual(['sidecarHostPorts']);
  expect(effects.sidecarHostPorts[0]).toEqual({
    object: 'Deployment/default/web',
    what: 'its pods at the end',
    before: '2 placed',
    after: '1 placed, 1 Pending',
  });
});

test('a reworded message is given in both forms', async () => {
  const tainted = node('n1', { spec: { taints: [{ key: 'gpu', value: 'yes', effect: 'NoSchedule' }] } });
  const {
    hidesUntoleratedTaint: [effect],
  } = effectsOf(await ask([tainted, deployment('web', 1)], { from: '1.33' }));
  expect(effect.before).toContain('had untolerated taint {gpu: yes}');
  expect(effect.after).toContain('had untolerated taint(s)');
});

test('a change that is not simulated is named where it bears on the run', async () => {
  const { changes } = await ask([node('n1'), deployment('web', 5)], { from: '1.31' });
  expect(changes).toMatchObject([{ name: 'queueingHints', simulated: false, effects: [] }]);
});

test.each([
  ['1.32', 1],
  ['1.33', 0.5],
])('in %s, a refused pod that could fit after half a second is bound at %d s', (kubernetesVersion, time) => {
  const events = [{ at: '500ms', uncordon: { node: 'n1' } }];
  const report = run(
    scenario({ kubernetesVersion, events }),
    node('n1', { spec: { unschedulable: true } }),
    deployment('web', 1),
  );
  expect(report.events.find(({ reason }) => reason === 'Scheduled').time).toBe(time);
});

test.each([
  [{ from: '1.36' }, '1.36 is the newest version'],
  [{ to: '1.33' }, 'An upgrade from 1.34 needs a later version than 1.33'],
])('%j is refused', (options, message) => expect(ask([node('n1')], options)).rejects.toThrow(message));

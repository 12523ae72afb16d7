import { expect, test } from 'vitest';
import { deployment, node, pod, spread, workload } from '../../testing/builders.ts';
import { load, run } from '../../testing/scenarios.ts';
import { dump, live } from '../testing/dumps.ts';
import { importFiles } from './importFiles.ts';
import { starterCluster } from './starterCluster.ts';
import { yamlOf } from './write.ts';

const file = (text) => ({ name: 'in.yaml', text });
const add = (current, text, answers) => importFiles({ current, files: [file(text)], mode: 'add', answers });
const WEB = `# my service\n${yamlOf(deployment('web', 5))}`;

test('a dump is split and pruned, and loads as the same objects', () => {
  const { text, summary } = add('', yamlOf(dump()));
  const others = (scenario) => scenario.objects.filter(({ kind }) => kind !== 'NodeGroup');
  expect(others(load(text))).toEqual(others(load(dump())));
  expect(text).not.toMatch(/managedFields|hunter2|kube-api-access/);
  expect(summary.ignored).toEqual([{ kind: 'Secret', count: 1 }]);
});

test('unknown bounds are asked for, and the answer is written out', () => {
  const unanswered = add('', yamlOf(dump()));
  expect(unanswered.questions).toEqual([{ type: 'bounds', group: 'general', size: 2 }]);
  expect(unanswered.summary.assumed.map(({ message }) => message).join()).toMatch(/bounds of the node group general/);
  const answered = add('', yamlOf(dump()), { bounds: [{ group: 'general', minSize: 1, maxSize: 9 }] });
  expect([answered.questions, answered.summary.assumed]).toEqual([[], []]);
  expect(load(answered.text).objects.find(({ kind }) => kind === 'NodeGroup')).toMatchObject({
    minSize: 1,
    maxSize: 9,
  });
});

test('a manifest over a dump asks for its namespace, keeps its comments, and rolls out', () => {
  const current = add('', yamlOf(dump())).text;
  expect(add(current, WEB).questions).toEqual([
    { type: 'namespace', objects: ['Deployment/web'], choices: ['shop', 'default'] },
  ]);
  const { text } = add(current, WEB, { namespace: 'shop' });
  expect(text.startsWith(current) && text.includes('# my service')).toBe(true);
  expect(load(text).events).toMatchObject([
    { at: 0, index: -1, action: { object: { namespace: 'shop', replicas: 5 } } },
  ]);
});

test('an object replaces its hand-written twin, and the rest of the text stays', () => {
  const current = `# nodes\n${yamlOf(node('n1', 'a'))}`;
  const { text } = add(`${current}---\n${yamlOf(deployment('web', 1))}`, `\uFEFF${WEB.replaceAll('\n', '\r\n')}`);
  expect(text).toBe(`${current}---\n${WEB}`);
});

test.each([
  ['a fault', 'kind: Pod\napiVersion: v1\nmetadata: 3\n', 3],
  ['nothing', '# empty\n', 1],
])('a file with %s is refused under its own name', (_, text, line) => {
  expect(add(WEB, text).errors[0]).toMatchObject({ file: 'in.yaml', line });
});

test('workloads with no nodes are offered a cluster on which they all run', () => {
  const claim = {
    metadata: { name: 'data' },
    spec: { storageClassName: 'fast', accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
  };
  const apart = { labelSelector: { matchLabels: { app: 'db' } }, topologyKey: 'kubernetes.io/hostname' };
  const workloads = [
    deployment('web', 6, {
      nodeSelector: { team: 'a' },
      priorityClassName: 'high',
      topologySpreadConstraints: [spread('web', { topologyKey: 'rack' })],
    }),
    deployment('big', 2, {
      nodeSelector: { team: 'b' },
      cpu: '20',
      volumes: [{ name: 'v', persistentVolumeClaim: { claimName: 'shared' } }],
    }),
    workload(
      'StatefulSet',
      'db',
      { replicas: 5, volumeClaimTemplates: [claim] },
      { affinity: { podAntiAffinity: { requiredDuringSchedulingIgnoredDuringExecution: [apart] } } },
    ),
    live(pod('bound', {}, { nodeName: 'elsewhere' })),
  ];
  expect(add('', JSON.stringify(workloads)).needsCluster).toBe(true);
  const starter = starterCluster(load(workloads));
  expect(run(workloads, starter).pods.map(({ phase }) => phase)).toEqual(Array(14).fill('Running'));
  expect(starterCluster(load(workloads, starter))).toBe('');
});

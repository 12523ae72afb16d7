import { expect, test, vi } from 'vitest';
import { deployment, node, pod, scenario, spread, workload } from '../../testing/builders.ts';
import { load, run } from '../../testing/scenarios.ts';
import { ScenarioLoader } from '../load.ts';
import { dump, live, webPod } from '../testing/dumps.ts';
import { importFiles } from './importFiles.ts';
import { yamlOf } from './write.ts';

const file = (text) => ({ name: 'in.yaml', text });
const read = (current, text) => importFiles(current, [file(text)]);
const add = (current, text, choices) => read(current, text).plan({ mode: 'add', ...choices });
const WEB = `# my service\n${yamlOf(deployment('web', 5))}`;

test('a dump is split and pruned, and loads as the same objects', () => {
  const { text } = add('', yamlOf(dump()));
  const others = (scenario) => scenario.objects.filter(({ kind }) => kind !== 'NodeGroup');
  expect(others(load(text))).toEqual(others(load(dump())));
  expect(text).not.toMatch(/managedFields|hunter2|kube-api-access/);
  expect(read('', yamlOf(dump())).ignored).toEqual([{ kind: 'Secret', count: 1 }]);
});

test('unknown bounds are asked for, and the answer is written out', () => {
  const unanswered = add('', yamlOf(dump()));
  expect(unanswered.boundsQuestions).toEqual([{ group: 'general', size: 2 }]);
  expect(unanswered.warnings.map(({ message }) => message).join()).toMatch(/bounds of the node group general/);
  const answered = add('', yamlOf(dump()), { bounds: [{ group: 'general', minSize: 1, maxSize: 9 }] });
  expect(answered.warnings.filter(({ category }) => category === 'assumed')).toEqual([]);
  expect(load(answered.text).objects.find(({ kind }) => kind === 'NodeGroup')).toMatchObject({
    minSize: 1,
    maxSize: 9,
  });
});

test('a manifest over a dump asks for its namespace, keeps its comments, and rolls out', () => {
  const current = add('', yamlOf(dump())).text;
  const { text, namespaceQuestion } = add(current, WEB);
  expect(namespaceQuestion).toEqual({ objects: ['Deployment/web'], choices: ['shop', 'default'] });
  expect(add(current, WEB, { namespace: 'other' }).arrivals).toEqual(new Set(['Deployment/other/web']));
  expect(text.startsWith(current) && text.includes('# my service')).toBe(true);
  expect(load(text).events).toMatchObject([
    { at: 0, index: -1, action: { object: { namespace: 'shop', replicas: 5 } } },
  ]);
});

test('nobody is asked for the namespace of a kind that has none', () => {
  const fresh = add('', yamlOf(dump()));
  const more = add(fresh.text, yamlOf(node('extra', 'zone-a')), { namespace: 'shop' });
  expect([fresh.namespaceQuestion, more.namespaceQuestion]).toEqual([null, null]);
  expect(more.text.slice(fresh.text.length)).not.toContain('namespace');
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
  expect(read(WEB, text).errors[0]).toMatchObject({ file: 'in.yaml', line });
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
  const { text } = add('', JSON.stringify(workloads));
  expect(run(text).pods.map(({ phase }) => phase)).toEqual(Array(14).fill('Running'));
  expect(add(text, JSON.stringify(workloads)).starter).toBeNull();
  expect(add('', JSON.stringify(workloads), { starter: false }).text).not.toContain('NodeGroup');
});

test('a workload that no node suits is offered groups of its own, under names that are free', () => {
  const first = add('', WEB).text;
  const gpu = yamlOf(deployment('gpu', 3, { nodeSelector: { team: 'ml' } }));
  expect(add(first, gpu).starter).toEqual({ taken: false, adds: [{ kind: 'NodeGroup', count: 3 }] });
  const { text } = add(first, gpu, { starter: true });
  expect(run(text).pods.map(({ phase }) => phase)).toEqual(Array(8).fill('Running'));
  expect(text).toContain('name: starter2-zone-a');
});

test('a live cluster is offered what it lacks, and not given it unasked', () => {
  const current = add('', yamlOf(dump())).text;
  const { text, starter } = add(current, yamlOf(deployment('gpu', 3, { nodeSelector: { team: 'ml' } })));
  expect([starter.taken, text.includes('starter')]).toEqual([false, false]);
});

test('warnings that the scenario had before are not laid to the import', () => {
  const current = add('', yamlOf(dump())).text;
  expect(add(current, yamlOf(deployment('other', 1))).warnings).toEqual([]);
});

const LIVE_POD = yamlOf(webPod('web-abc-z'));
const LIVE_NODES = yamlOf(dump().items.filter(({ kind }) => kind === 'Node'));

test.each([
  ['manifests are added', '', WEB, 'add'],
  ['a dump replaces', WEB, yamlOf(dump()), 'replace'],
  ['a scenario replaces', WEB, yamlOf(scenario({ title: 'Mine' })), 'replace'],
  ['live pods replace a made-up cluster', WEB, LIVE_POD, 'replace'],
  ['live nodes join the pods that came before them', add('', LIVE_POD).text, LIVE_NODES, 'add'],
  ['live nodes join a manifest', add('', WEB).text, LIVE_NODES, 'add'],
  ['another cluster’s nodes replace', add('', yamlOf(dump())).text, yamlOf(live(node('other', 'a'))), 'replace'],
  ['live pods join a live cluster', yamlOf(dump()), LIVE_POD, 'add'],
])('by default, %s', (_, current, text, mode) => {
  expect(read(current, text).suggestedMode).toBe(mode);
});

test('the pods of a large dump take one line each, and load as the same objects', () => {
  const large = {
    ...dump(),
    items: [
      ...dump().items,
      ...Array.from({ length: 2000 }, (_, n) => ({ apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: `c${n}` } })),
    ],
  };
  const { text, scenario: planned } = add('', JSON.stringify(large));
  const lastPod = ({ objects }) => objects.findLast(({ kind }) => kind === 'Pod');
  expect(text.match(/^\{"apiVersion":"v1","kind":"Pod".*\}$/gm)).toHaveLength(2);
  expect(lastPod(load(text))).toEqual(lastPod(planned));
});

test.each([
  ['a manifest is loaded once', yamlOf(node('n1', 'a')), WEB, 1],
  ['a dump is loaded once, though its groups are written out', '', yamlOf(dump()), 1],
  ['a manifest is loaded once more, with the starter cluster that it was found to need', '', WEB, 2],
])('%s', (_, current, text, loads) => {
  const spy = vi.spyOn(ScenarioLoader.prototype, 'load');
  expect(add(current, text).ok).toBe(true);
  expect(spy).toHaveBeenCalledTimes(loads);
  spy.mockRestore();
});

test('an answer about bounds costs one load', () => {
  const { plan } = read('', yamlOf(dump()));
  plan({ mode: 'replace' });
  const spy = vi.spyOn(ScenarioLoader.prototype, 'load');
  const { text } = plan({ mode: 'replace', bounds: [{ group: 'general', minSize: 1, maxSize: 9 }] });
  expect(text).toContain('maxSize: 9');
  expect(spy).toHaveBeenCalledTimes(1);
  spy.mockRestore();
});

test('a plan’s loader gives what a new one does, and the review has said all that it warns of', () => {
  const { text, loader, warnings } = add('', yamlOf(dump()));
  const [warm, cold] = [loader, new ScenarioLoader()].map((each) => each.load([file(text)]));
  const said = (all) => all.filter(({ category }) => category !== 'converted').map(({ message }) => message);
  expect(warm).toEqual(cold);
  expect(said(warnings)).toEqual(said(cold.warnings));
});

test('a fault between the objects of a file is told by the file’s own line', () => {
  const two = `${yamlOf(scenario({}))}---\n${yamlOf(scenario({}))}`;
  expect(add(WEB, two).errors).toMatchObject([{ file: 'in.yaml', message: expect.stringContaining('one Scenario') }]);
});

test('pods and then nodes make the cluster that they make together, with nothing made up', () => {
  const rest = yamlOf(dump().items.filter(({ kind }) => kind !== 'Node'));
  const inTurn = add(add('', rest).text, LIVE_NODES).text;
  const refs = (text) =>
    load(text)
      .objects.map(({ kind, name, live }) => `${kind} ${name} ${live}`)
      .sort();
  expect(refs(inTurn)).toEqual(refs(add('', yamlOf(dump())).text));
});

import { expect, test } from 'vitest';
import { loadScenario } from '../load.ts';
import { poolNode, webPod } from '../testing/dumps.ts';

const load = (...pods) => {
  const items = [poolNode('n1', 'a'), poolNode('n2', 'b'), ...pods];
  return loadScenario([{ name: 'dump', text: JSON.stringify({ apiVersion: 'v1', kind: 'List', items }) }]);
};
const podNamed = ({ scenario }, wanted) => scenario.objects.find(({ kind, name }) => kind === 'Pod' && name === wanted);

test.each([
  ['its node and its token', { nodeName: 'n2', volumes: [{ name: 'kube-api-access-y', projected: {} }] }],
  ['having no node', { nodeName: undefined }],
  ['a claim', { volumes: [{ name: 'data', persistentVolumeClaim: { claimName: 'data-1' } }] }],
  ['an emptyDir', { volumes: [{ name: 'kube-api-access-x', emptyDir: {} }] }],
  ['its requests', { cpu: '3' }],
  ['a label that is named like a field', { nodeSelector: { nodeName: 'n1', volumeMounts: 'fast' } }],
])('a pod that differs from the one before by %s loads as it does alone', (_, difference) => {
  const second = webPod('second', difference);
  expect(podNamed(load(webPod('first'), second), 'second')).toEqual(podNamed(load(second), 'second'));
});

test('a replica’s faulty node name is refused', () => {
  const { errors } = load(webPod('first'), webPod('second', { nodeName: 'No Name' }));
  expect(errors).toMatchObject([{ path: 'spec.nodeName' }]);
});

test('each replica has the warnings of its spec', () => {
  const gated = (name) => webPod(name, { readinessGates: [{ conditionType: 'ready' }] });
  const { warnings } = load(gated('first'), gated('second'));
  expect(warnings.filter(({ path }) => path === 'spec.readinessGates')).toHaveLength(2);
});

import { expect, test } from 'vitest';
import { loadScenario } from '../../../scenario/load.ts';
import { dump, live, ownedPod } from '../../../scenario/testing/dumps.ts';
import { scenario as scenarioWith } from '../../../testing/builders.ts';
import { auditReport } from '../report.ts';

const EKS = 'eks-gpu-1ac5f0e2-7b1d-4c55-9d0a-3f6a1b2c3d4e';
const GKE = 'https://www.googleapis.com/compute/v1/projects/p/zones/a/instanceGroups/gke-prod-gpu-1ac5f0e2-grp';

/** A dump of 9:00 whose autoscaler knows an empty group, with a Pending pod. */
function verdictOn({ group = EKS, maxSize = 4, pool = 'gpu', since = '08:00', flags = {} }) {
  const status = JSON.stringify({ nodeGroups: [{ name: group, health: { minSize: 0, maxSize } }] });
  const pending = ownedPod('train-0', 'StatefulSet', 'train', {}, { nodeName: undefined, nodeSelector: { pool } });
  const items = [
    ...dump().items,
    { apiVersion: 'v1', kind: 'ConfigMap', metadata: { name: 'cluster-autoscaler-status' }, data: { status } },
    live(pending, { creationTimestamp: `2026-01-05T${since}:00Z` }),
  ];
  const files = [
    { name: 'dump.json', text: JSON.stringify({ ...dump(), items }) },
    { name: 'scenario.json', text: JSON.stringify(scenarioWith({ clusterAutoscaler: flags })) },
  ];
  const { scenario, warnings } = loadScenario(files);
  const { findings, notJudged } = auditReport(files, scenario, { warnings });
  return {
    found: findings.filter(({ rule }) => rule === 'group-cannot-grow-from-zero'),
    skipped: notJudged.filter(({ reason }) => reason.startsWith('No node shows')).map(({ object }) => object),
  };
}

test.each([EKS, GKE])('the empty group %s is a finding once a pod has long asked for it', (group) => {
  expect(verdictOn({ group })).toMatchObject({
    found: [{ severity: 'high', title: 'The node group gpu does not grow from zero for train' }],
    skipped: [],
  });
});

test('a shorter max-node-provision-time makes it a finding sooner', () => {
  expect(verdictOn({ since: '08:55', flags: { 'max-node-provision-time': '4m' } }).found).toHaveLength(1);
});

test.each([
  ['its node may be on its way', { since: '08:55' }],
  ['its node may take longer than that', { flags: { 'max-node-provision-time': '90m' } }],
  ['no pod asks for it', { pool: 'arm' }],
  ['it is switched off', { maxSize: 0 }],
])('an empty group is named once as not judged if %s', (_, options) => {
  expect(verdictOn(options)).toEqual({ found: [], skipped: [`NodeGroup/${EKS}`] });
});

import { expect, test } from 'vitest';
import { MINUTE } from '../../kube/time.ts';
import { node, scenario } from '../../testing/builders.ts';
import { textOf } from '../../testing/scenarios.ts';
import { RUN_HERE } from '../runner.ts';
import { findFixes } from './search.ts';

const WITHOUT_STRESS = {
  ...RUN_HERE,
  run: (text, task, inputs) => RUN_HERE.run(text, task, task === 'stress' ? [] : inputs),
};

const DISK = {
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name: 'disk' },
  provisioner: 'ebs.csi.aws.com',
  volumeBindingMode: 'WaitForFirstConsumer',
};

/** The resource starts on a1, the only node, which is drained once a2 has joined. */
async function curesOf(apiVersion, kind, spec) {
  const events = [
    { at: '1m', apply: node('a2', 'zone-a') },
    { at: '2m', drain: { node: 'a1' } },
  ];
  const objects = [
    scenario({ events }),
    node('a1', 'zone-a'),
    DISK,
    { apiVersion, kind, metadata: { name: 'db' }, spec },
  ];
  const text = textOf(objects);
  const question = { trouble: { type: 'drain', node: 'a1' }, at: 10 * MINUTE, seeds: 1 };
  return (await findFixes(text, question, WITHOUT_STRESS)).fixes.map(({ title }) => title);
}

test('a lone Postgres instance that holds a drain is cured through its Cluster', async () => {
  const spec = { instances: 1, storage: { size: '1Gi', storageClass: 'disk' } };
  expect(await curesOf('postgresql.cnpg.io/v1', 'Cluster', spec)).toContain('Set enablePDB: false on db');
});

test('a Kafka whose budget allows nothing is cured through the Kafka', async () => {
  const spec = { kafka: { replicas: 2, template: { podDisruptionBudget: { maxUnavailable: 0 } } } };
  expect(await curesOf('kafka.strimzi.io/v1beta2', 'Kafka', spec)).toEqual([
    'Let the budget of the Kafka db allow one disruption',
  ]);
});

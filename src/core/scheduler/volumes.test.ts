import { expect, test } from 'vitest';
import { HOSTNAME } from '../kube/labels.ts';
import { node, pod, scenario } from '../testing/builders.ts';
import { load, run } from '../testing/scenarios.ts';
import { placementAt, placements } from './testing/runs.ts';

const storageClass = (provisioner) => ({
  apiVersion: 'storage.k8s.io/v1',
  kind: 'StorageClass',
  metadata: { name: 'local' },
  provisioner,
  volumeBindingMode: 'WaitForFirstConsumer',
});

const disk = (name, host, storage) => ({
  apiVersion: 'v1',
  kind: 'PersistentVolume',
  metadata: { name },
  spec: {
    storageClassName: 'local',
    accessModes: ['ReadWriteOnce'],
    capacity: { storage },
    local: { path: '/mnt' },
    nodeAffinity: {
      required: { nodeSelectorTerms: [{ matchExpressions: [{ key: HOSTNAME, operator: 'In', values: [host] }] }] },
    },
  },
});

const claim = (storage) => ({
  storageClassName: 'local',
  accessModes: ['ReadWriteOnce'],
  resources: { requests: { storage } },
});
const podWith = (name, ...sizes) =>
  pod(
    name,
    {},
    {
      volumes: sizes.map((size, index) => ({
        name: `v${index}`,
        ephemeral: { volumeClaimTemplate: { spec: claim(size) } },
      })),
    },
  );

const NODES = [node('n1', 'a'), node('n2', 'b')];
const FIXED_SUPPLY = storageClass('kubernetes.io/no-provisioner');

test('local disks run out', () => {
  const report = run(NODES, FIXED_SUPPLY, disk('d', 'n2', '10Gi'), podWith('first', '5Gi'), podWith('second', '5Gi'));
  expect(placements(report)).toEqual({ first: 'n2', second: null });
  expect(report.pods[1].message).toBe(
    "0/2 nodes are available: 2 node(s) didn't find available persistent volumes to bind.",
  );
});

test('two claims of one pod need two disks on one node', () => {
  const disks = [disk('a', 'n1', '50Gi'), disk('b', 'n2', '20Gi'), disk('c', 'n2', '5Gi')];
  expect(placements(run(NODES, FIXED_SUPPLY, disks, podWith('db', '20Gi', '5Gi')))).toEqual({ db: 'n2' });
});

test('a claim takes the smallest disk that will do, and a new disk wakes a waiting pod', () => {
  const events = [{ at: '1m', apply: disk('late', 'n2', '10Gi') }];
  const disks = [disk('large', 'n1', '50Gi'), disk('small', 'n1', '5Gi')];
  const pods = [podWith('a', '5Gi'), podWith('b', '50Gi'), podWith('c', '5Gi')];
  expect(placements(run(scenario({ events, duration: '1m' }), NODES, FIXED_SUPPLY, disks, pods))).toEqual({
    a: 'n1',
    b: 'n1',
    c: 'n2',
  });
});

test.each(['current', '2017'])('under the %s HA rule the third TiKV member waits for a third node', (rule) => {
  const tidb = {
    apiVersion: 'pingcap.com/v1alpha1',
    kind: 'TidbCluster',
    metadata: { name: 'db' },
    spec: {
      schedulerName: 'tidb-scheduler',
      tikv: { replicas: 3, storageClassName: 'local', requests: { storage: '1Gi' } },
    },
  };
  const events = [{ at: '2m', apply: node('n3', 'c') }];
  const third = (duration) =>
    run(
      scenario({ duration, events, tidbScheduler: { rule } }),
      NODES,
      storageClass('rancher.io/local-path'),
      tidb,
    ).pods.find(({ name }) => name === 'db-tikv-2');
  expect(third('1m').message).toBe(
    'unable to schedule to topology: n1 (1 tikv pods), n2 (1 tikv pods), max pods per topology: 1',
  );
  expect(third('2m').node).toBe('n3');
});

test.each([10, 25])('under the 2017 rule with weight %i, a node loses that much for each member on it', (weight) => {
  const tikv = { replicas: 5, storageClassName: 'local', requests: { storage: '1Gi' } };
  const loaded = load(
    scenario({ tidbScheduler: { rule: '2017', weight } }),
    [...NODES, node('n3', 'c')],
    storageClass('rancher.io/local-path'),
    {
      apiVersion: 'pingcap.com/v1alpha1',
      kind: 'TidbCluster',
      metadata: { name: 'db' },
      spec: { schedulerName: 'tidb-scheduler', tikv },
    },
  );
  const { domains } = placementAt(loaded, 0, 'db-tikv-4').placement.attempt.ha;
  expect(domains.map(({ priority }) => priority).sort((a, b) => a - b)).toEqual([
    100 - 2 * weight,
    100 - weight,
    100 - weight,
  ]);
});

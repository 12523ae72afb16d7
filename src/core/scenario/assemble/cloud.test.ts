import { describe, expect, test } from 'vitest';
import { INSTANCE_TYPE, ZONE } from '../../kube/labels.ts';
import { deployment, node, nodeGroup, pod, scenario, workload } from '../../testing/builders.ts';
import { load, run, simulate, yamlTextOf } from '../../testing/scenarios.ts';
import { importFiles } from '../import/importFiles.ts';
import { loadScenario } from '../load.ts';

const GIBIBYTE = 2 ** 30;
const AWS = 'karpenter.k8s.aws/instance-';
const SHORT = scenario({ duration: '3m' });
const WEB = deployment('web', 1);

const said = (...objects) =>
  loadScenario([{ name: 'a', text: yamlTextOf(...objects) }])
    .warnings.map(({ message }) => message)
    .join('\n');
const oneOf = (key, ...values) => ({ key, operator: 'In', values });
const ON_DEMAND = oneOf('karpenter.sh/capacity-type', 'on-demand');

const pool = (requirements, kind, name = 'pool') => ({
  apiVersion: 'karpenter.sh/v1',
  kind: 'NodePool',
  metadata: { name },
  spec: { template: { spec: { requirements, nodeClassRef: kind && { kind, name: 'default' } } } },
});

const GROUPS = {
  EC2NodeClass: 'karpenter.k8s.aws',
  AKSNodeClass: 'karpenter.azure.com',
  NodeClass: 'eks.amazonaws.com',
  GCENodeClass: 'karpenter.k8s.gcp',
};
const nodeClass = (kind, spec = {}) => ({
  apiVersion: `${GROUPS[kind]}/v1`,
  kind,
  metadata: { name: 'default' },
  spec,
});

function live(name, labels) {
  const made = node(name, 'a', { labels });
  made.metadata.uid = name;
  return made;
}

const inEks = (name, type, labels) =>
  live(name, { 'eks.amazonaws.com/nodegroup': 'main', [INSTANCE_TYPE]: type, ...labels });
const launched = (...objects) => simulate(...objects).runUntil(120_000).cluster.nodes[0]?.node;

describe('the cloud', () => {
  test.each([
    ['aws', 'a live node', inEks('n', 'm5.large')],
    ['gcp', 'a live node', live('n', { 'cloud.google.com/gke-nodepool': 'p' })],
    ['azure', 'a node class', nodeClass('AKSNodeClass')],
    ['aws', 'a family that the teaching catalogue lacks', pool([oneOf(`${AWS}family`, 'm7i')])],
    ['aws', 'more variety than it has', pool([{ key: `${AWS}family`, operator: 'Exists', minValues: 12 }])],
    ['gcp', 'a type’s name', pool([oneOf(INSTANCE_TYPE, 'n2-standard-4')])],
    ['azure', 'an Azure label', pool([oneOf('karpenter.azure.com/sku-family', 'D')])],
    ['aws', 'a pod’s selector', [pool([]), pod('p', {}, { nodeSelector: { [`${AWS}family`]: 'r7g' } })]],
    [null, 'a nodeClassRef alone', pool([], 'EC2NodeClass')],
    [null, 'a requirement that the teaching catalogue meets', pool([oneOf(`${AWS}category`, 'c', 'm')])],
    [
      null,
      'a written node and a pod that selects it',
      [
        node('n', 'a', { labels: { 'cloud.google.com/gke-spot': 'true' } }),
        pod('p', {}, { nodeSelector: { 'cloud.google.com/gke-spot': 'true' } }),
      ],
    ],
    [null, 'cloud: none', [scenario({ cloud: 'none' }), inEks('n', 'm5.large')]],
  ])('is %s for %s', (cloud, _, objects) => {
    expect(load(objects).settings.cloud).toBe(cloud);
  });

  test('belongs to its run, so two clouds can run side by side', () => {
    const runs = ['aws', 'azure', 'gcp'].map((cloud) => simulate(scenario({ cloud }), pool([ON_DEMAND]), WEB));
    const types = runs.map((each) => each.runUntil(120_000).cluster.nodes[0].node.labels.get(INSTANCE_TYPE));
    expect(types).toEqual(['t3a.micro', 'Standard_B2s', 'e2-micro']);
  });
});

describe('a pool', () => {
  test.each([
    ['a GPU', [oneOf(`${AWS}gpu-name`, 'l4')], 'g6.xlarge'],
    [
      'local NVMe',
      [
        { key: `${AWS}local-nvme`, operator: 'Gt', values: ['200'] },
        oneOf(`${AWS}category`, 'm'),
        oneOf('kubernetes.io/arch', 'amd64'),
      ],
      'm6id.xlarge',
    ],
    ['Auto Mode’s labels', [oneOf('eks.amazonaws.com/instance-family', 'c7g')], 'c7g.large'],
    ['an Azure series', [oneOf('karpenter.azure.com/sku-series', 'Dps_v6')], 'Standard_D2ps_v6'],
  ])('that asks for %s gets the cheapest such machine', (_, requirements, type) => {
    const cloud = type.startsWith('Standard') ? 'azure' : 'aws';
    const got = launched(scenario({ cloud }), pool([ON_DEMAND, ...requirements]), WEB).labels.get(INSTANCE_TYPE);
    expect(got).toBe(type);
  });

  test('gets no machine for a label that the catalogue has no figure for, and a warning', () => {
    const fast = pool([{ key: `${AWS}network-bandwidth`, operator: 'Gt', values: ['5000'] }]);
    expect(run(SHORT, fast, WEB).nodes).toEqual([]);
    expect(said(fast)).toContain(`has no figure here for ${AWS}network-bandwidth`);
  });

  test('makes up no value for a label that it only rules one out of', () => {
    const requirement = { key: `${AWS}accelerator-name`, operator: 'NotIn', values: ['inferentia'] };
    expect(launched(scenario({ cloud: 'aws' }), pool([requirement]), WEB).labels.has(requirement.key)).toBe(false);
  });

  test('is told of a family that the catalogue lacks', () => {
    expect(said(pool([oneOf(`${AWS}family`, 'm6i', 'x2idn')]))).toContain('has no family x2idn here');
  });

  test('launches only InstanceTypes that are written, whatever the cloud', () => {
    const spec = { allocatable: { cpu: '4', memory: '8Gi', pods: '9' }, offerings: [{ zone: 'a', pricePerHour: 9 }] };
    const own = { apiVersion: 'skewlab/v1', kind: 'InstanceType', metadata: { name: 'own' }, spec };
    expect(launched(nodeClass('EC2NodeClass'), pool([], 'EC2NodeClass'), own, WEB).labels.get(INSTANCE_TYPE)).toBe(
      'own',
    );
  });
});

describe('a node class', () => {
  const roomOf = (kind, spec, type) =>
    Object.fromEntries(launched(nodeClass(kind, spec), pool([oneOf(INSTANCE_TYPE, type)], kind), WEB).allocatable);
  const disk = (deviceName, volumeSize) => ({ deviceName, ebs: { volumeSize } });

  test.each([
    [
      'EC2NodeClass',
      { kubelet: { maxPods: 8, kubeReserved: { cpu: '1' }, systemReserved: { cpu: '500m' } } },
      'm6i.xlarge',
      { pods: 8, cpu: 2500 },
    ],
    [
      'EC2NodeClass',
      { kubelet: { podsPerCore: 3, evictionHard: { 'memory.available': '1Gi' } } },
      'm6i.xlarge',
      { pods: 12, memory: (14_162 + 100 - 1024) * 2 ** 20 },
    ],
    [
      'EC2NodeClass',
      { blockDeviceMappings: [disk('/dev/xvda', '100Gi')] },
      'm6i.large',
      { 'ephemeral-storage': 89 * GIBIBYTE },
    ],
    [
      'EC2NodeClass',
      {
        amiSelectorTerms: [{ alias: 'bottlerocket@latest' }],
        blockDeviceMappings: [disk('/dev/xvda', '4Gi'), disk('/dev/xvdb', '50Gi')],
      },
      'm6i.large',
      { 'ephemeral-storage': 44 * GIBIBYTE },
    ],
    ['EC2NodeClass', { instanceStorePolicy: 'RAID0' }, 'm5d.xlarge', { 'ephemeral-storage': 135e9 - GIBIBYTE }],
    ['EC2NodeClass', { kubelet: { maxPods: '${MAX_PODS}' } }, 'm6i.large', { pods: 29 }],
    ['NodeClass', {}, 'm6i.8xlarge', { pods: 110, 'ephemeral-storage': 71 * GIBIBYTE }],
    ['AKSNodeClass', { maxPods: 30 }, 'Standard_D4s_v5', { pods: 30, cpu: 3860 }],
    ['GCENodeClass', { kubeletConfiguration: { maxPods: 32 } }, 'n2-standard-4', { pods: 32 }],
  ])('%s %j sets up %s', (kind, spec, type, room) => {
    expect(roomOf(kind, spec, type)).toMatchObject(room);
  });

  test('sets up only the pools that name it', () => {
    const both = [pool([], 'EC2NodeClass', 'small'), pool([], undefined, 'plain')];
    const { cloud } = simulate(nodeClass('EC2NodeClass', { kubelet: { maxPods: 5 } }), both).runUntil(0);
    const podsIn = (name) =>
      cloud.launcher
        .instanceTypes(name)
        .find((type) => type.name === 'm5.large')
        .allocatable.get('pods');
    expect(['small', 'plain'].map(podsIn)).toEqual([5, 29]);
  });

  test('drifts its nodes when its image changes', () => {
    const withImage = (alias) => nodeClass('EC2NodeClass', { amiSelectorTerms: [{ alias }] });
    const events = [{ at: '5m', apply: withImage('al2023@v2') }];
    const { nodes } = run(scenario({ duration: '15m', events }), withImage('al2023@v1'), pool([], 'EC2NodeClass'), WEB);
    expect(nodes.map(({ name }) => name)).toEqual(['pool-2']);
  });
});

describe('prices', () => {
  const costOf = (...objects) => {
    const { costPerHour, unpricedNodes } = run(scenario({ duration: '1s' }), ...objects);
    return [costPerHour, unpricedNodes];
  };
  const DUMP = [inEks('n1', 'm5.large'), inEks('n2', 'c5.xlarge'), live('n3', { [INSTANCE_TYPE]: 'r5.large' })];

  test('each node of a dump costs what its type does, in a group or not, and after an import too', () => {
    const imported = importFiles('', [{ name: 'dump', text: yamlTextOf(DUMP) }]).plan({ mode: 'replace' }).text;
    expect([costOf(DUMP), costOf(imported)]).toEqual([
      [0.392, 0],
      [0.392, 0],
    ]);
    expect(said(DUMP)).toContain('list prices in us-east-1 on 2026-07-20');
  });

  test('a type with no known price is counted apart, and named', () => {
    const dump = [inEks('n1', 'm5.large'), inEks('n2', 'x9.huge')];
    expect([costOf(dump), said(dump)]).toEqual([[0.096, 1], expect.stringContaining('No price is known for x9.huge')]);
  });

  test('spot is said to be an estimate', () => {
    const spot = inEks('n', 'm5.large', { 'eks.amazonaws.com/capacityType': 'SPOT' });
    expect([costOf(spot)[0], said(spot)]).toEqual([0.0336, expect.stringContaining('Spot is an estimate')]);
  });

  test('the scenario’s own win, for a dump’s nodes and for what a pool chooses', () => {
    const prices = [
      { instanceType: 'x9.huge', pricePerHour: 2 },
      { instanceType: 'r6i.xlarge', pricePerHour: 0.001 },
    ];
    expect(run(scenario({ duration: '1s', prices }), inEks('n', 'x9.huge')).costPerHour).toBe(2);
    expect(launched(scenario({ prices }), pool([ON_DEMAND]), WEB).labels.get(INSTANCE_TYPE)).toBe('r6i.xlarge');
    expect(said(scenario({ prices }), pool([]))).toContain('Nothing is of the type x9.huge');
  });
});

describe('managed defaults', () => {
  const small = {
    metadata: { labels: { [ZONE]: 'a', [INSTANCE_TYPE]: 'Standard_D2s_v5' } },
    status: { allocatable: { cpu: '2', memory: '8Gi', pods: '110' } },
  };
  const claiming = (storageClassName) =>
    workload('StatefulSet', 'db', {
      replicas: 1,
      volumeClaimTemplates: [
        {
          metadata: { name: 'data' },
          spec: { storageClassName, accessModes: ['ReadWriteOnce'], resources: { requests: { storage: '1Gi' } } },
        },
      ],
    });

  test.each([
    ['gcp', undefined, 'Running'],
    ['gcp', 'premium-rwo', 'Running'],
    ['azure', undefined, 'Running'],
    ['azure', 'managed-csi', 'Running'],
    ['aws', 'gp2', 'Running'],
    ['aws', undefined, 'Pending'],
    ['none', 'gp2', 'Pending'],
  ])('on %s, a claim of the class %s leaves its pod %s', (cloud, name, phase) => {
    const objects = [scenario({ cloud, duration: '1m' }), node('n', 'a'), claiming(name)];
    expect([run(objects).pods[0].phase, /is taken to be/.test(said(objects))]).toEqual([phase, phase === 'Running']);
  });

  test.each([
    ['group', nodeGroup('g', 'a', { size: 1, template: small })],
    ['pool', pool([oneOf(INSTANCE_TYPE, 'Standard_D2s_v5')])],
  ])('a %s’s node attaches only as many disks as its type can', (_, maker) => {
    const shards = claiming();
    Object.assign(shards.spec, { replicas: 6, podManagementPolicy: 'Parallel' });
    shards.spec.template.spec.containers[0].resources = {};
    const objects = [scenario({ cloud: 'azure', duration: '10m' }), maker, shards];
    const { cluster } = simulate(objects).runUntil(600_000);
    expect(cluster.nodes.map(({ pods }) => pods.length)).toEqual([4, 2]);
    expect(said(objects)).toContain('as many disks as Azure allows its instance type');
  });

  test('what a replacement leaves to its cloud is named', () => {
    const events = [{ at: '1m', replaceNodes: { nodeGroup: 'g', maxSurge: 2 } }];
    expect(said(scenario({ cloud: 'gcp', events }), nodeGroup('g', 'a'))).toContain(
      'GKE is taken to give a drain 1 h, and to delete the pods when a drain times out.',
    );
  });

  test('AKS’s autoscaler settings apply, are named, and give way to the scenario’s', () => {
    const objects = [scenario({ cloud: 'azure', clusterAutoscaler: { expander: 'price' } }), nodeGroup('g', 'a')];
    expect(load(objects).settings.clusterAutoscaler).toMatchObject({
      expander: ['price'],
      'skip-nodes-with-local-storage': false,
    });
    expect(said(objects)).toBe('AKS’s autoscaler is taken to run with skip-nodes-with-local-storage=false.');
  });

  test('GKE’s packing scheduler fills one node first, and is named as an assumption', () => {
    const objects = [
      SHORT,
      node('n1', 'a'),
      node('n2', 'a'),
      pod('p1'),
      ...['p2', 'p3'].map((name) => pod(name, {}, { schedulerName: 'gke.io/optimize-utilization-scheduler' })),
    ];
    expect(new Set(run(objects).pods.map((each) => each.node)).size).toBe(1);
    expect(said(objects)).toContain('MostAllocated');
  });
});

describe('eksctl', () => {
  const groupOf = (group, cluster = {}) => {
    const config = {
      apiVersion: 'eksctl.io/v1alpha5',
      kind: 'ClusterConfig',
      metadata: { region: 'eu-west-1' },
      ...cluster,
    };
    const [read] = load({ ...config, [group.field ?? 'nodeGroups']: [{ name: 'g', ...group }] }).objects;
    return {
      ...read,
      labels: Object.fromEntries(read.template.labels),
      room: Object.fromEntries(read.template.capacity),
    };
  };
  const vpc = { subnets: { private: { 'eu-west-1b': { id: 's-1' }, two: { id: 's-2', az: 'eu-west-1c' } } } };

  test.each([
    [{ instanceType: 'm6i.xlarge' }, { pricePerHour: 0.192, room: { 'ephemeral-storage': 80 * GIBIBYTE } }],
    [
      { instanceType: 'x9.xlarge', volumeSize: 20 },
      { pricePerHour: 0, room: { cpu: 4000, 'ephemeral-storage': 20 * GIBIBYTE } },
    ],
    [{ instanceType: 'm5.4xlarge', field: 'managedNodeGroups' }, { room: { pods: 110 } }],
    [{ instanceSelector: { vCPUs: 4, memory: '16GiB' } }, { labels: { [INSTANCE_TYPE]: 't3a.xlarge' } }],
    [
      { amiFamily: 'WindowsServer2022CoreContainer' },
      { labels: { 'kubernetes.io/os': 'windows', 'node.kubernetes.io/windows-build': '10.0.20348' } },
    ],
    [
      { instancesDistribution: { instanceTypes: ['m5.large'], onDemandPercentageAboveBaseCapacity: 0 } },
      { pricePerHour: 0.0336 },
    ],
    [{ privateNetworking: true }, { zones: ['eu-west-1b', 'eu-west-1c'] }],
    [{ subnets: ['s-2'] }, { zones: ['eu-west-1c'], labels: { [ZONE]: 'eu-west-1c' } }],
  ])('a group with %j', (group, expected) => {
    expect(groupOf(group, { vpc })).toMatchObject(expected);
  });
});

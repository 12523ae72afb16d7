import { expect, test } from 'vitest';
import { deployment, nodeGroup, scenario, workload } from '../../../testing/builders.ts';
import { load } from '../../../testing/scenarios.ts';
import { audit } from '../audit.ts';

test.each([
  ['GPUs above their own threshold', 'gpu', { 'scale-down-gpu-utilization-threshold': 0.1 }, false],
  ['GPUs above only the other threshold', 'gpu', { 'scale-down-utilization-threshold': 0.1 }, true],
  ['a large DaemonSet', 'daemon', {}, false],
  ['a large DaemonSet that is ignored', 'daemon', { 'ignore-daemonsets-utilization': true }, true],
])('a node with %s is idle only if the autoscaler finds it so', (_, filler, flags, isIdle) => {
  for (const [clusterAutoscaler, options] of [
    [flags, {}],
    [{}, flags],
  ]) {
    const group = nodeGroup('general', 'a', { size: 2, options });
    const web = deployment('web', 2, { volumes: [{ name: 'tmp', emptyDir: {} }] });
    if (filler === 'gpu') {
      group.spec.template.status.allocatable['nvidia.com/gpu'] = '4';
      web.spec.template.spec.containers[0].resources.limits = { 'nvidia.com/gpu': '1' };
    }
    const daemons = filler === 'daemon' ? [workload('DaemonSet', 'agent', {}, { cpu: '2' })] : [];
    const { findings } = audit(load(scenario({ clusterAutoscaler }), group, web, ...daemons));
    expect(findings.some(({ rule }) => rule === 'idle-nodes')).toBe(isIdle);
  }
});

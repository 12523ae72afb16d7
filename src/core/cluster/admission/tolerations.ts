import { memoized } from '../../kube/memoized.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { NOT_READY, UNREACHABLE, type Toleration } from '../../kube/taints.ts';
import { SECOND } from '../../kube/time.ts';
import { amended, type AdmissionStep } from './step.ts';

const DEFAULTS = [NOT_READY, UNREACHABLE].map((key): Toleration => ({
  key,
  operator: 'Exists',
  value: '',
  effect: 'NoExecute',
  lasts: 300 * SECOND,
}));

export const addDefaultTolerations: AdmissionStep = memoized((spec: PodSpec) => {
  const { tolerations } = spec;
  const missing = DEFAULTS.filter(
    ({ key }) =>
      !tolerations.some((own) => (own.key === key || own.key === '') && (own.effect ?? 'NoExecute') === 'NoExecute'),
  );
  return missing.length > 0 ? amended(spec, { tolerations: [...tolerations, ...missing] }) : spec;
});

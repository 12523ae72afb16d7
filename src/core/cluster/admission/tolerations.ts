import { memoized } from '../../kube/memoized.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { NOT_READY, UNREACHABLE, type TaintEffect, type Toleration } from '../../kube/taints.ts';
import { SECOND, type Millis } from '../../kube/time.ts';
import { amended, type AdmissionStep } from './step.ts';

/** For any value of the key, and by default for ever. */
export const tolerationOf = (key: string, effect: TaintEffect, lasts: Millis | null = null): Toleration => ({
  key,
  operator: 'Exists',
  value: '',
  effect,
  lasts,
});

const DEFAULTS = [NOT_READY, UNREACHABLE].map((key) => tolerationOf(key, 'NoExecute', 300 * SECOND));

export const addDefaultTolerations: AdmissionStep = memoized((spec: PodSpec) => {
  const { tolerations } = spec;
  const missing = DEFAULTS.filter(
    ({ key }) =>
      !tolerations.some((own) => (own.key === key || own.key === '') && (own.effect ?? 'NoExecute') === 'NoExecute'),
  );
  return missing.length > 0 ? amended(spec, { tolerations: [...tolerations, ...missing] }) : spec;
});

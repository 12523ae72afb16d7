import { refOf } from '../../kube/meta.ts';
import { limitRules, type LimitRange } from '../../kube/policies.ts';
import type { Cluster } from '../cluster.ts';
import { amended, type AdmissionStep, type AdmissionRefusal } from './step.ts';

const rangesIn = ({ objects }: Cluster, namespace: string): LimitRange[] =>
  objects.count('LimitRange') > 0 ? objects.all('LimitRange').filter((range) => range.namespace === namespace) : [];

function firstBreach(
  ranges: readonly LimitRange[],
  breach: (range: LimitRange) => string | null,
): AdmissionRefusal | null {
  for (const range of ranges) {
    const refusal = breach(range);
    if (refusal) return { refusal, by: refOf(range) };
  }
  return null;
}

/** Defaults are filled in again after the webhooks, so an injected sidecar gets them too. */
export const applyLimitRanges: AdmissionStep = (written, { namespace }, cluster) => {
  const ranges = rangesIn(cluster, namespace);
  if (ranges.length === 0) return written;
  const { withDefaults, requestsOverLimits, podBreach } = limitRules();
  const containers = ranges.reduce(withDefaults, written.containers);
  const spec = amended(written, { containers });
  return (
    firstBreach(ranges, () => requestsOverLimits(containers)) ??
    firstBreach(ranges, (range) => podBreach(spec, range)) ??
    spec
  );
};

export const claimOutOfRange = (cluster: Cluster, namespace: string, bytes: number): AdmissionRefusal | null =>
  firstBreach(rangesIn(cluster, namespace), (range) => limitRules().claimBreach(bytes, range));

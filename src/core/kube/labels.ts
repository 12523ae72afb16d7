import { memoized } from './memoized.ts';
import { compareText } from './order.ts';

/** Labels or annotations. A Map, so that a key such as `constructor` is only a key. */
export type Labels = ReadonlyMap<string, string>;

export const NO_LABELS: Labels = new Map();

export const ZONE = 'topology.kubernetes.io/zone';
export const REGION = 'topology.kubernetes.io/region';
export const BETA_ZONE = 'failure-domain.beta.kubernetes.io/zone';
export const BETA_REGION = 'failure-domain.beta.kubernetes.io/region';
export const HOSTNAME = 'kubernetes.io/hostname';
export const INSTANCE_TYPE = 'node.kubernetes.io/instance-type';
export const NAMESPACE_NAME = 'kubernetes.io/metadata.name';
export const NODE_GROUP = 'skewlab/node-group';
export const NODE_POOL = 'karpenter.sh/nodepool';
export const REGISTERED = 'karpenter.sh/registered';
export const INITIALIZED = 'karpenter.sh/initialized';
export const CAPACITY_TYPE = 'karpenter.sh/capacity-type';
export const POD_TEMPLATE_HASH = 'pod-template-hash';
export const ROLLOUT_HASH = 'rollouts-pod-template-hash';
export const isTemplateHash = (key: string): boolean => key === POD_TEMPLATE_HASH || key === ROLLOUT_HASH;
export const SAFE_TO_EVICT = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
export const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';

export const withLabels = (labels: Labels, added: Iterable<readonly [string, string]>): Labels =>
  new Map([...labels, ...added]);

const extensionsOf = memoized<Labels, Map<string, Labels>>(() => new Map());

/** As `withLabels`, but equal arguments give the very same labels, so that selectors are tried once for all such pods. */
export function withSharedLabels(labels: Labels, added: readonly (readonly [string, string])[]): Labels {
  const [known, id] = [extensionsOf(labels), added.join()];
  let extended = known.get(id);
  if (!extended) known.set(id, (extended = withLabels(labels, added)));
  return extended;
}

export const zoneOf = (labels: Labels): string | undefined => labels.get(ZONE) ?? labels.get(BETA_ZONE);

/** Equal for equal labels, whatever their order. */
export const labelsId = (labels: Labels): string =>
  [...labels]
    .map(([key, value]) => `${key}=${value}`)
    .sort(compareText)
    .join(',');

/** The label by which a pod or a ReplicaSet tells its revision. */
export const hashLabelIn = (labels: Labels): string => (labels.has(ROLLOUT_HASH) ? ROLLOUT_HASH : POD_TEMPLATE_HASH);

/** What follows the last slash: a label's name without its prefix, or a pod's without its namespace. */
export const withoutPrefix = (key: string): string => key.slice(key.lastIndexOf('/') + 1);

/** What one domain of a topology key is called: `node`, or the key's last part, such as `zone`. */
export const domainNoun = (key: string): string => (key === HOSTNAME ? 'node' : withoutPrefix(key));

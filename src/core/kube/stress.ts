/** A misfortune that the survival matrix puts a cluster through. */
export type Stress =
  | { readonly type: 'zoneLoss' | 'stockout'; readonly zone: string }
  | { readonly type: 'nodeLoss'; readonly node: string }
  | { readonly type: 'drainAll' | 'rollout' };

export function describeStress(stress: Stress): string {
  switch (stress.type) {
    case 'zoneLoss':
      return `the loss of ${stress.zone}`;
    case 'nodeLoss':
      return `the loss of ${stress.node}`;
    case 'stockout':
      return `a stockout in ${stress.zone}`;
    case 'drainAll':
      return 'a drain of every node in turn';
    case 'rollout':
      return 'a rollout';
  }
}

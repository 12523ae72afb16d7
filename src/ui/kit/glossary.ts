/** Terms that explain themselves where they appear, with the forms in which they do. */
export const GLOSSARY: readonly { readonly term: string; readonly forms: string; readonly meaning: string }[] = [
  {
    term: 'maxSkew',
    forms: 'maxSkew',
    meaning:
      'How far a domain may run ahead of the emptiest one. A pod may land where count + itself − minimum stays within it.',
  },
  {
    term: 'minDomains',
    forms: 'minDomains',
    meaning:
      'While fewer domains than this have a node, the minimum counts as 0, so pods wait for a new domain to open.',
  },
  { term: 'Skew', forms: '[Ss]kew', meaning: 'How many more matching pods one domain holds than the emptiest domain.' },
  {
    term: 'Domain',
    forms: '[Dd]omains?',
    meaning: 'All the nodes that share one value of a label, such as one zone. A value that no node has is no domain.',
  },
  {
    term: 'Topology key',
    forms: 'topologyKey|topology key',
    meaning: 'The node label whose values divide the cluster into domains.',
  },
  {
    term: 'Backoff',
    forms: '[Bb]ackoff|backed off',
    meaning:
      'After a failed scale-up, the time for which the autoscaler leaves that group alone. It doubles with each failure, up to a cap.',
  },
  { term: 'Stockout', forms: '[Ss]tockout', meaning: 'The cloud has no machines of that kind left in that zone.' },
  {
    term: 'Taint',
    forms: '[Tt]aints?',
    meaning: 'A mark on a node that keeps off every pod that does not tolerate it.',
  },
  {
    term: 'Cordon',
    forms: '[Cc]ordon(?:ed)?',
    meaning: 'A cordoned node keeps its pods but takes no new ones. It still counts as part of its domain.',
  },
  {
    term: 'Anti-affinity',
    forms: '[Aa]nti-affinity',
    meaning: 'A rule that keeps a pod out of any domain that already holds a matching pod.',
  },
  {
    term: 'Disruption budget',
    forms: 'PodDisruptionBudget|disruption budget',
    meaning: 'How many of a workload’s pods must stay Ready. An eviction that would go below it is refused.',
  },
  {
    term: 'Preemption',
    forms: '[Pp]reempt(?:ion|ed|s)',
    meaning: 'A pod that fits nowhere has pods of lower priority deleted to make room for it.',
  },
  {
    term: 'Unneeded',
    forms: '[Uu]nneeded',
    meaning: 'All of the node’s pods would fit elsewhere. If that holds for long enough, the autoscaler removes it.',
  },
  {
    term: 'Expander',
    forms: '[Ee]xpanders?',
    meaning: 'The autoscaler’s rule for choosing among the node groups that could help.',
  },
  {
    term: 'Consolidation',
    forms: '[Cc]onsolidat(?:ion|ed)',
    meaning: 'Karpenter deletes a node, or replaces it with a cheaper one, when its pods would fit elsewhere.',
  },
];

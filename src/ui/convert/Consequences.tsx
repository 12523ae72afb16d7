import type { EventChange } from '../../core/analysis/toPool/events.ts';
import type { Protection } from '../../core/analysis/toPool/exposure.ts';
import type { Conversion } from '../../core/analysis/toPool/toPool.ts';
import { formatDuration } from '../../core/kube/time.ts';
import { Lead, Note, Section } from '../kit/text.tsx';
import { amount, listOf, plural } from '../wording/amounts.ts';
import styles from './convert.module.css';

const PROTECTIONS: Record<Protection, string> = {
  safeToEvict: 'relies on safe-to-evict, which Karpenter ignores',
  noController: 'has no controller to bring it back, and Karpenter evicts it all the same',
  localStorage: 'has local storage, which does not hold Karpenter back',
  scaleDownDisabled: 'relies on scale-down-disabled, which Karpenter ignores',
};

const OUTCOMES: Record<EventChange['outcome'], string> = {
  rewritten: 'is rewritten for the pool',
  widened: 'hits more in B, since another group has the same machine in the same zone',
  removed: 'has no equivalent, and is left out of B',
  stranded: 'is skipped in B, where that node is never launched',
};

const UNFOLDED_UP_TO = 8;

function Findings({ title, items, cure }: { title: string; items: readonly string[]; cure?: string }) {
  if (items.length === 0) return null;
  const folded = items.length > UNFOLDED_UP_TO;
  return (
    <Section title={folded ? `${title} (${items.length})` : title} folded={folded}>
      <ul className={styles.findings} aria-label={title}>
        {items.map((item, index) => (
          <li key={index}>{item}</li>
        ))}
      </ul>
      {cure && <Note>{cure}</Note>}
    </Section>
  );
}

export function Pools({ pools }: Pick<Conversion, 'pools'>) {
  const groups = new Set(pools.flatMap((pool) => pool.groups)).size;
  return (
    <>
      <Lead>
        {plural(groups, 'node group')} {groups === 1 ? 'becomes' : 'become'} {plural(pools.length, 'NodePool')}
        {pools.length > 1 && ', since their taints or labels differ'}.
      </Lead>
      <Findings
        title="NodePools"
        items={pools.map(
          (pool) => `${pool.name} stands for ${listOf(pool.groups)}, up to ${amount('cpu', pool.cpuLimit)} in all.`,
        )}
      />
    </>
  );
}

export function Consequences({ conversion }: { conversion: Conversion }) {
  const { unprotected, oldLabelUsers, events, groupsWithMinimum, groupsWithoutZone } = conversion;
  const about = (groups: readonly string[], sentence: string) =>
    groups.length > 0 ? [`${sentence}: ${listOf(groups)}.`] : [];
  return (
    <>
      <Findings
        title="Lose their protection"
        items={unprotected.map(({ object, protection }) => `${object} ${PROTECTIONS[protection]}.`)}
        cure="To keep a node, annotate it or one of its pods with karpenter.sh/do-not-disrupt."
      />
      <Findings
        title="Select an old group’s label"
        items={oldLabelUsers.map(({ object, keys }) => `${object} selects on ${listOf(keys)}.`)}
        cure="A pool’s nodes lack these labels. Select on karpenter.sh/nodepool, or on a label of your own."
      />
      {unprotected.length + oldLabelUsers.length === 0 && (
        <Note>No pod loses its protection, or selects an old group’s label.</Note>
      )}
      <Findings
        title="Events"
        items={events.map(
          ({ at, type, target, outcome }) => `The ${type} of ${target} at ${formatDuration(at)} ${OUTCOMES[outcome]}.`,
        )}
      />
      <Findings
        title="Not carried over"
        items={[
          ...about(groupsWithMinimum, 'A pool has no minimum size, so these may shrink to nothing'),
          ...about(groupsWithoutZone, 'Karpenter needs a zone, so these are put in one called no-zone'),
          'The expander and its priorities: Karpenter launches the cheapest offering that fits.',
        ]}
      />
    </>
  );
}

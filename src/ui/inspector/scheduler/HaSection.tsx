import { domainNoun } from '../../../core/kube/labels.ts';
import type { HaFigures } from '../../../core/scheduler/plugins/tidbScheduler.ts';
import { DataTable } from '../../kit/DataTable.tsx';
import { Note, Section, Verdict, numeric } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';

function ruleInWords({ rule, component, key, replicas, cap, weight }: HaFigures): string {
  if (rule === '2017')
    return `Until three members are placed, a node that holds one is ruled out. After that, each node starts at 100 and loses ${weight} for each member on it. Only the highest priority passes.`;
  if (cap === null) return 'With fewer than 3 replicas, TiKV has no cap.';
  const noun = domainNoun(key);
  const why =
    component === 'pd'
      ? 'PD keeps each below a majority'
      : `TiKV allows 1 until its members are in three ${noun}s, then a third of its replicas`;
  return `With ${plural(replicas, 'replica')} the cap is ${cap} to a ${noun}: ${why}. Of those below the cap, only the least filled pass. A member that is on record as failed is not counted.`;
}

export function HaSection({ figures }: { figures: HaFigures }) {
  const ranks = figures.rule === '2017';
  const title = `TiDB's HA rule${ranks ? ' of 2017' : ''}`;
  return (
    <Section title={title}>
      <DataTable
        label={title}
        headings={[domainNoun(figures.key), ...numeric('members', ranks ? 'priority' : 'cap', 'passes')]}
        rows={figures.domains.map(({ name, members, priority, passes }) => [
          name,
          members,
          ranks ? (priority ?? 'ruled out') : (figures.cap ?? 'none'),
          <Verdict key="verdict" ok={passes} />,
        ])}
      />
      <Note>{ruleInWords(figures)}</Note>
    </Section>
  );
}

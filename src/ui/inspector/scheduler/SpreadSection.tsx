import { domainNoun } from '../../../core/kube/labels.ts';
import type { SpreadTable } from '../../../core/scheduler/explain/spreadTables.ts';
import { DataTable } from '../../kit/DataTable.tsx';
import { Note, Section, Verdict, numeric } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { namesOf } from './sentences.ts';

const ORIGINS: Record<SpreadTable['origin'], string> = {
  pod: '',
  profile: " This is a default of the scheduler's profile.",
  system: ' This is a built-in default, for pods with no constraint of their own.',
};

function whoCounts({ key, selector, nodesTakingPart, leftOut, unusable }: SpreadTable): string {
  if (!selector) return `Its label selector is ${selector === null ? 'missing' : 'empty'}, so it counts no pod.`;
  const reasons = {
    missingLabel: `without ${key} or another constraint's key`,
    nodeAffinity: "outside the pod's node selector and affinity",
    taint: 'with a taint that the pod does not tolerate',
  };
  return [
    `Counts pods with ${selector} on ${plural(nodesTakingPart, 'node')}.`,
    ...leftOut.map((group) => `Left out, ${reasons[group.why]}: ${namesOf(group)}.`),
    ...(unusable.count > 0
      ? [`The pod cannot use ${namesOf(unusable)}, which still ${unusable.count === 1 ? 'takes' : 'take'} part.`]
      : []),
  ].join(' ');
}

/** One constraint's arithmetic, domain by domain. */
export function SpreadSection({ table }: { table: SpreadTable }) {
  const { key, hard, origin, maxSkew, minDomains, self, min, domains, domainCount, chosen } = table;
  const noun = domainNoun(key);
  const title = hard ? `Spread by ${noun}, maxSkew ${maxSkew}` : `Preferred spread by ${noun}`;
  return (
    <Section title={title} folded={origin === 'system'}>
      {domains.length > 0 && (
        <DataTable
          label={title}
          headings={[noun, ...(hard ? numeric('count + self − minimum', `≤ ${maxSkew}`) : numeric('count'))]}
          rows={domains.map(({ name, count }) => [
            name === chosen ? <strong key="name">{name}</strong> : name,
            hard ? `${count} + ${self} − ${min} = ${count + self - min}` : count,
            hard && <Verdict key="verdict" ok={count + self - min <= maxSkew} />,
          ])}
          chosen={domains.map(({ name }) => name === chosen)}
        />
      )}
      <Note>
        {whoCounts(table)}
        {domainCount > domains.length && ` Of ${plural(domainCount, noun)}, the emptiest and fullest are shown.`}
        {hard &&
          minDomains > 1 &&
          domainCount < minDomains &&
          ` With ${plural(domainCount, noun)} and minDomains ${minDomains}, the minimum is 0.`}
        {self === 0 && ' The pod does not match this selector itself.'}
        {!hard && ' ScheduleAnyway only scores: fewer is better.'}
        {ORIGINS[origin]}
      </Note>
    </Section>
  );
}

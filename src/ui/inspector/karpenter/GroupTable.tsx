import type { DomainView, TopologyGroupView } from '../../../core/karpenter/explain/views.ts';
import { domainNoun } from '../../../core/kube/labels.ts';
import { DataTable } from '../../kit/DataTable.tsx';
import { Note, Verdict, numeric } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import type { ClaimNamer } from './Refusals.tsx';
import { GROUP_WORDS, someDomains } from './words.ts';

function ruleWords({
  type,
  byHost,
  min,
  minDomains,
  maxSkew,
  bootstrap,
  tooFewDomains: tooFew,
}: TopologyGroupView): string {
  if (type === 'affinity')
    return bootstrap ? 'No such pod runs yet, so this one may start anywhere.' : 'It needs a count above 0.';
  if (type !== 'spread') return 'It needs a count of 0.';
  const because = byHost ? ', as a new node can always be made' : tooFew ? `, as minDomains is ${minDomains}` : '';
  return `maxSkew ${maxSkew}, minimum ${min === Infinity ? 'none' : min}${because}.`;
}

/** A pod that fits nowhere gets no answer from any rule, so only a rule that leaves it no domain is blamed. */
function answerWords({ key, answers, allowsAny }: TopologyGroupView, answer: readonly string[]): string {
  if (answer.length > 0) return `Answer: ${someDomains(answer, answers)}.`;
  return allowsAny ? '' : `It allows no ${domainNoun(key)}.`;
}

export function GroupTable({ group, claimName }: { group: TopologyGroupView; claimName: ClaimNamer }) {
  const { type, key, selector, preferred, domains, moreDomains, self, min } = group;
  const title = `${preferred ? 'Preferred' : 'Required'} ${domainNoun(key)} ${GROUP_WORDS[type]}`;
  const nameOf = ({ name, claim }: DomainView) => (claim === null ? name : claimName(claim));
  const answer = domains.filter(({ answered }) => answered).map(nameOf);
  return (
    <div>
      <Note>
        <strong>{title}</strong> ({selector || 'every pod'}). {ruleWords(group)}{' '}
        <strong>{answerWords(group, answer)}</strong>
      </Note>
      <DataTable
        label={title}
        headings={[domainNoun(key), ...numeric(type === 'spread' ? 'count + self − min' : 'count', 'valid')]}
        rows={domains.map((domain) => [
          nameOf(domain),
          type === 'spread' && min !== Infinity
            ? `${domain.count} + ${self} − ${min} = ${domain.count + self - min}`
            : domain.count,
          domain.wanted ? <Verdict key="valid" ok={domain.valid} /> : 'ruled out',
        ])}
        chosen={domains.map(({ answered }) => answered)}
      />
      {moreDomains > 0 && <Note>And {plural(moreDomains, `more ${domainNoun(key)}`)}.</Note>}
    </div>
  );
}

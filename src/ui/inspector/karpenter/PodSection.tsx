import type { KarpenterPodStory } from '../../../core/karpenter/explain/podStory.ts';
import type { StepOutcome } from '../../../core/karpenter/explain/steps.ts';
import { domainNoun } from '../../../core/kube/labels.ts';
import type { SpreadComparison } from '../../../core/simulation/queries/karpenter.ts';
import { ObjectLink } from '../../kit/ObjectLink.tsx';
import { DataTable } from '../../kit/DataTable.tsx';
import { Callout, Code, Lead, Note, Section, numeric } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { byNumber, Refusals } from './Refusals.tsx';
import { differenceWords } from './words.ts';
import { CountedDaemons } from '../CountedDaemons.tsx';

const POOLS_SHOWN = 3;
const CELL_WORDS = { chosen: 'its choice', valid: 'allowed', skewed: 'too many', unknown: 'not counted' };

function Verdict({ outcome }: { outcome: StepOutcome }) {
  if (outcome.type === 'failed') return <Lead>Karpenter can launch no node for this pod.</Lead>;
  if (outcome.type === 'claim')
    return (
      <Lead>
        Karpenter’s next batch will ask <ObjectLink to={`NodePool/${outcome.pool}`} /> for a node for this pod.
      </Lead>
    );
  return (
    <Lead>
      Karpenter expects it to fit on <ObjectLink to={`Node/${outcome.name}`} />
      {outcome.booting ? ', which is booting.' : ', so it launches nothing.'}
    </Lead>
  );
}

function SideBySide({ comparison: { key, rows, moreDomains } }: { comparison: SpreadComparison }) {
  return (
    <>
      <DataTable
        label={`Karpenter and kube-scheduler by ${domainNoun(key)}`}
        headings={[domainNoun(key), ...numeric('Pods'), 'Karpenter', 'Scheduler']}
        rows={rows.map((row) => [row.domain, row.count, CELL_WORDS[row.karpenter], CELL_WORDS[row.scheduler]])}
        chosen={rows.map(({ karpenter }) => karpenter === 'chosen')}
      />
      {moreDomains > 0 && <Note>And {plural(moreDomains, `more ${domainNoun(key)}`)}.</Note>}
    </>
  );
}

export function PodSection({
  story,
  comparisons,
}: {
  story: KarpenterPodStory;
  comparisons: readonly SpreadComparison[];
}) {
  const { ignored, step, failure, differences, counted } = story;
  if (!ignored && !step && differences.length === 0) return null;
  return (
    <Section title="Karpenter’s view">
      {ignored && <Lead>Karpenter leaves this pod alone: {ignored}.</Lead>}
      {step && <Verdict outcome={step.outcome} />}
      {differences.map((difference) => {
        const { title, text } = differenceWords(difference);
        // It is true of every pod, so it is an aside.
        if (difference.type === 'neverBinds') return <Note key={text}>{`${title} ${text}`}</Note>;
        return (
          <Callout key={text} tone={failure ? 'warn' : 'plain'}>
            <strong>{title}</strong> {text}
          </Callout>
        );
      })}
      {comparisons.map((comparison, index) => (
        <SideBySide key={index} comparison={comparison} />
      ))}
      {comparisons.length > 0 && step && !failure && (
        <Note>Karpenter’s counts include the pods that it plans ahead of this one.</Note>
      )}
      {step && failure && (
        <>
          <Refusals step={step} claimName={byNumber} />
          <Section folded title="Karpenter’s event">
            <Code>{failure}</Code>
          </Section>
        </>
      )}
      {counted.slice(0, POOLS_SHOWN).map(({ pool, daemons }) => (
        <CountedDaemons key={pool} daemons={daemons} where={`on a new node of ${pool}`} />
      ))}
    </Section>
  );
}

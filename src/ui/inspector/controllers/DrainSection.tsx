import type { BlockedEviction, DrainProgress } from '../../../core/controllers/explain/nodeTrouble.ts';
import { groupBy } from '../../../core/kube/groupBy.ts';
import { SECOND } from '../../../core/kube/time.ts';
import { Countdown } from '../../kit/Countdown.tsx';
import { Badge, Code, Lead, Note, Section } from '../../kit/text.tsx';
import { usePlayback } from '../../state/playback.ts';
import { plural } from '../../wording/amounts.ts';
import { BudgetReason, BudgetSums } from './BudgetSection.tsx';
import { NodeLink, PodLink } from './words.tsx';

const RETRY = 5 * SECOND;

function NextRetry({ since }: { since: number }) {
  const until = usePlayback(({ time }) => since + (Math.floor((time - since) / RETRY) + 1) * RETRY);
  return <Countdown until={until} />;
}

function RefusedEviction({ eviction: { pod, budgets }, others }: { eviction: BlockedEviction; others: number }) {
  const [budget, second] = budgets;
  if (!budget || (!second && budget.allowed > 0))
    return (
      <Lead>
        <PodLink pod={pod} /> may now go.
      </Lead>
    );
  return (
    <>
      <Lead>
        <PodLink pod={pod} />
        {others > 0 && ` and ${plural(others, 'other pod')}`} cannot be evicted: <BudgetReason budgets={budgets} />
      </Lead>
      {!second && <BudgetSums budget={budget} />}
    </>
  );
}

export function DrainSection({ drain: { node, since, leaving, blocked, failed } }: { drain: DrainProgress }) {
  const byBudget = groupBy(
    blocked,
    ({ pod, budgets }) => `${pod.split('/')[0]} ${budgets.map(({ name }) => name).join(' ')}`,
  );
  const [first] = blocked;
  if (!first)
    return (
      <Section title="Drain">
        <Lead>
          Every eviction was accepted. The drain ends when{' '}
          {leaving === 1 ? 'the last pod has' : `the last ${leaving} pods have`} shut down.
        </Lead>
      </Section>
    );
  return (
    <Section title="Drain" aside={<Badge tone="warn">{failed ? 'Failed' : 'Blocked'}</Badge>}>
      {Array.from(byBudget, ([key, [eviction, ...others]]) => (
        <RefusedEviction key={key} eviction={eviction} others={others.length} />
      ))}
      {blocked.every(({ final }) => final) ? (
        <Note>
          kubectl does not retry this error, so <NodeLink node={node} /> stays cordoned until it is drained again.
        </Note>
      ) : (
        <Note>
          The drain of <NodeLink node={node} /> tries again every 5 s, next in <NextRetry since={since} />.
        </Note>
      )}
      <Code>{first.message}</Code>
    </Section>
  );
}

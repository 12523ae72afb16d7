import type { BlockedEviction, BudgetFacts, DrainProgress } from '../../../core/controllers/explain/nodeTrouble.ts';
import { groupBy } from '../../../core/kube/groupBy.ts';
import { SECOND } from '../../../core/kube/time.ts';
import { Countdown } from '../../kit/Countdown.tsx';
import { Badge, Code, Lead, Note, Section } from '../../kit/text.tsx';
import { usePlayback } from '../../state/playback.ts';
import { listOf, plural } from '../../wording/amounts.ts';
import { Sums } from './Sums.tsx';
import { NodeLink, PodLink, share } from './words.tsx';

const RETRY = 5 * SECOND;

function NextRetry({ since }: { since: number }) {
  const until = usePlayback(({ time }) => since + (Math.floor((time - since) / RETRY) + 1) * RETRY);
  return <Countdown until={until} />;
}

function requirement({ minAvailable, maxUnavailable, expected }: BudgetFacts): string {
  if (maxUnavailable) return `${expected} − maxUnavailable ${share(maxUnavailable)}`;
  if (!minAvailable) return '';
  return `minAvailable ${share(minAvailable)}${minAvailable.percent ? ` of ${expected}` : ''}`;
}

function BudgetSums({ budget }: { budget: BudgetFacts }) {
  const { name, healthy, required, allowed, expected } = budget;
  return (
    <>
      <Sums
        label={`Budget ${name}`}
        rows={[
          ['Ready', 'pods under the budget', healthy],
          ['Must stay', requirement(budget), required],
          ['May go', expected > 0 ? `${healthy} − ${required}` : '', allowed],
        ]}
      />
      {expected === 0 && <Note>The budget allows nothing, because it has no count of replicas to work from.</Note>}
    </>
  );
}

function Blockage({ eviction: { pod, budgets }, others }: { eviction: BlockedEviction; others: number }) {
  const [budget] = budgets;
  const victims = (
    <>
      <PodLink pod={pod} />
      {others > 0 && ` and ${plural(others, 'other pod')}`} cannot be evicted
    </>
  );
  if (budgets.length > 1)
    return (
      <Lead>
        {victims}: the budgets {listOf(budgets.map(({ name }) => name))} overlap, and eviction accepts only one for a
        pod.
      </Lead>
    );
  if (!budget || budget.allowed > 0)
    return (
      <Lead>
        <PodLink pod={pod} /> may now go, at the next retry.
      </Lead>
    );
  return (
    <>
      <Lead>
        {victims}: the budget {budget.name} needs {plural(budget.required, 'Ready pod')}, and has {budget.healthy}.
      </Lead>
      <BudgetSums budget={budget} />
    </>
  );
}

export function DrainSection({ drain: { node, since, leaving, blocked } }: { drain: DrainProgress }) {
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
    <Section title="Drain" aside={<Badge tone="warn">Blocked</Badge>}>
      {Array.from(byBudget, ([key, [eviction, ...others]]) => (
        <Blockage key={key} eviction={eviction} others={others.length} />
      ))}
      <Note>
        The drain of <NodeLink node={node} /> tries again every 5 s, next in <NextRetry since={since} />.
      </Note>
      <Code>{first.message}</Code>
    </Section>
  );
}

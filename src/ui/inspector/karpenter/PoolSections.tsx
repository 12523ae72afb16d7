import type { PoolStory } from '../../../core/karpenter/explain/poolStory.ts';
import { formatDuration, NEVER } from '../../../core/kube/time.ts';
import { Countdown } from '../../kit/Countdown.tsx';
import { DataTable } from '../../kit/DataTable.tsx';
import { Callout, Facts, Lead, Note, Section, numeric } from '../../kit/text.tsx';
import { amount, listOf, perHour, plural } from '../../wording/amounts.ts';
import { CountedDaemons } from '../CountedDaemons.tsx';

function Shortages({ shortages }: Pick<PoolStory, 'shortages'>) {
  return (
    <Section title="Unavailable offerings">
      <DataTable
        label="Unavailable offerings"
        headings={['Where', 'Types', ...numeric('Back in')]}
        rows={shortages.map(({ zone, capacityType, types, until }) => [
          `${zone}, ${capacityType}`,
          types.length > 2 ? plural(types.length, 'type') : listOf(types),
          <Countdown key="until" until={until} />,
        ])}
      />
      <Note>Karpenter avoids an offering for 3 minutes after a stockout or a spot interruption.</Note>
    </Section>
  );
}

function Budgets({ budgets, allowed }: Pick<PoolStory, 'budgets' | 'allowed'>) {
  const unparsed = budgets.find(({ window }) => window?.parses === false)?.window;
  return (
    <Section folded={!unparsed} title="Nodes that may be disrupted now">
      {unparsed && (
        <Callout tone="warn">
          Karpenter cannot parse the schedule “{unparsed.schedule}”, so it allows none, at any time. Weekdays run from
          0, Sunday, to 6.
        </Callout>
      )}
      <Facts rows={allowed.map(({ reason, left }) => [reason, left === Infinity ? 'any number' : left])} />
      {budgets.map(({ nodes, reasons, window, active, until }, index) => (
        <Note key={index}>
          A budget of {nodes.percent ? `${nodes.value}% of its nodes, rounded up` : plural(nodes.value, 'node')}
          {reasons.length > 0 && `, for ${listOf(reasons)}`}
          {window && `, for ${formatDuration(window.duration)} from “${window.schedule}” in UTC`}.
          {until !== NEVER && (
            <>
              {' '}
              It {active ? 'ends' : 'begins'} in <Countdown until={until} />.
            </>
          )}
        </Note>
      ))}
    </Section>
  );
}

export function PoolSections({ story }: { story: PoolStory }) {
  const { nodes, booting, price, types, limits, shortages } = story;
  return (
    <>
      <Section title="Karpenter">
        <Lead>
          This pool has {plural(nodes, 'node')}
          {booting > 0 && ` and ${booting} on the way,`} at {perHour(price)}, and{' '}
          {types > 0
            ? `can launch ${plural(types, 'instance type')}`
            : 'no available instance type meets its requirements'}
          .
        </Lead>
        {limits.length > 0 && (
          <Facts
            rows={limits.map(({ resource, used, limit }) => [
              `Limit on ${resource}`,
              `${amount(resource, used)} used of ${amount(resource, limit)}`,
            ])}
          />
        )}
      </Section>
      {shortages.length > 0 && <Shortages shortages={shortages} />}
      <CountedDaemons daemons={story.daemons} where="on each new node" />
      <Budgets budgets={story.budgets} allowed={story.allowed} />
    </>
  );
}

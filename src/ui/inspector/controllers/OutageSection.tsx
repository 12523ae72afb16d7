import type { NodeTrouble } from '../../../core/controllers/explain/nodeTrouble.ts';
import { formatClock, formatSpan } from '../../../core/kube/time.ts';
import { Countdown } from '../../kit/Countdown.tsx';
import { Facts, Lead, Note, Section } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { NodeLink } from './words.tsx';

function Summary({ trouble }: { trouble: NodeTrouble }) {
  const { condition, markedAt, taintTurn, nextEviction, awaitingEviction, stuckPods } = trouble;
  if (condition === 'Ready')
    return (
      <>
        has stopped reporting, but Kubernetes has not noticed: it still looks Ready, and can be given pods, for another{' '}
        <Countdown until={markedAt} />.
      </>
    );
  const state = condition === 'Unknown' ? 'is unreachable' : 'is not Ready';
  if (taintTurn?.halted === 'cluster')
    return `${state}, and so is every other node. Kubernetes takes that for a fault of its own, and evicts nothing.`;
  if (taintTurn?.halted)
    return `${state}, but its pods are not evicted: with ${taintTurn.down} of its zone's ${taintTurn.nodes} nodes down (at least 3, and 55% or more, but not all), Kubernetes suspects the network.`;
  if (taintTurn)
    return (
      <>
        {state}. Nodes of one zone get their NoExecute taints one at a time, and its turn comes in{' '}
        <Countdown until={taintTurn.at} />.
      </>
    );
  if (awaitingEviction > 0)
    return (
      <>
        {state}. Evictions begin in <Countdown until={nextEviction} />, when the first toleration ends.
      </>
    );
  return stuckPods > 0
    ? `${state}. ${plural(stuckPods, 'pod')} will stay Terminating until it returns or is deleted.`
    : `${state}, and has no pod left to evict.`;
}

/** `tolerance` is the selected pod's, while it is still to be evicted. */
export function OutageSection({
  trouble,
  tolerance,
  folded,
}: {
  trouble: NodeTrouble;
  tolerance?: number;
  folded?: boolean;
}) {
  const { node, silentSince, condition, markedAt, backAt } = trouble;
  const moment = (time: number | null) => (time === null || time < 0 ? null : formatClock(time));
  return (
    <Section title="Outage" folded={folded}>
      <Lead>
        <NodeLink node={node} /> <Summary trouble={trouble} />
      </Lead>
      <Facts
        rows={[
          ['Silent since', moment(silentSince)],
          ['Noticed at', condition === 'Ready' ? null : moment(markedAt)],
          ['Back in', Number.isFinite(backAt) ? <Countdown key="back" until={backAt} /> : null],
        ]}
      />
      {tolerance !== undefined && (
        <Note>
          {Number.isFinite(tolerance)
            ? `This pod tolerates the NoExecute taint for ${formatSpan(tolerance)}, and is not replaced before then.`
            : 'This pod tolerates the NoExecute taint for ever, so it is never evicted.'}
        </Note>
      )}
    </Section>
  );
}

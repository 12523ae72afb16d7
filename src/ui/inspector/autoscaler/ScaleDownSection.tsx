import { Circle, Hourglass } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Refusals } from '../../../core/autoscaler/explain/noPlaceAccount.ts';
import type { PodMove, Verdict as NodeVerdict } from '../../../core/autoscaler/scaleDown/verdict.ts';
import { withoutPrefix } from '../../../core/kube/labels.ts';
import { formatClock } from '../../../core/kube/time.ts';
import type { ScaleDownAnswer } from '../../../core/simulation/queries/autoscaler.ts';
import { Countdown } from '../../kit/Countdown.tsx';
import { ObjectLink } from '../../kit/ObjectLink.tsx';
import { Lead, Note, Section, Table, Verdict } from '../../kit/text.tsx';
import { useQuery } from '../../state/query.ts';
import { plural } from '../../wording/amounts.ts';
import { longCause } from '../../wording/causes.ts';
import { ReasonRows } from '../scheduler/Reasons.tsx';
import styles from './autoscaler.module.css';
import { blockWords, haltedSentence } from './sentences.ts';
import { finePercent, stagesOf, type Stage } from './stages.ts';

const PHASES = {
  tainted: 'It is tainted, and the autoscaler waits a moment for the scheduler to notice.',
  evicting: 'A disruption budget refuses an eviction, which is tried again every 10 s.',
  waiting: 'Its pods are evicted, and it goes once they have stopped.',
};

function keptSentence({ group, culpritHasLeft, wait }: ScaleDownAnswer, verdict: NodeVerdict): ReactNode[] {
  const { reason, block, utilization, pod = block?.pod ?? '' } = verdict;
  const link = <ObjectLink key="pod" to={`Pod/${pod}`} />;
  if (culpritHasLeft && verdict.until !== undefined)
    return [`${withoutPrefix(pod)} kept this node and has left, but the autoscaler will not notice until its recheck.`];
  switch (reason) {
    case 'NotAutoscaled':
      return ['It is in no node group, so the autoscaler never removes it.'];
    case 'NodeGroupMinSizeReached':
      return [
        wait === null
          ? `Its group, ${group?.name}, is at its minimum size.`
          : `It is unneeded, but the nodes ahead of it take ${group?.name} down to its minimum size.`,
      ];
    case 'CurrentlyBeingDeleted':
      return ['It got the deletion taint less than 5 minutes ago, so it counts as being removed.'];
    case 'ScaleDownDisabledAnnotation':
      return ['Its scale-down-disabled annotation tells the autoscaler to leave it alone.'];
    case 'ScaleDownUnreadyDisabled':
      return ['It is not Ready, and scale-down-unready-enabled is off.'];
    case 'NotUnderutilized':
      return [`It is busy enough to keep: its pods request ${finePercent(utilization?.share ?? 0)} of it.`];
    case 'BlockedByPod':
      return ['It stays because ', link, ` ${block ? blockWords(block).fault : 'blocks it'}.`];
    case 'NoPlaceToMovePods':
      return ['It stays because ', link, ' would fit on no other node.'];
    case 'MinimalResourceLimitExceeded':
      return ['It is unneeded, but without it the cluster would fall below the floor of cores-total or memory-total.'];
    case 'BlockedByOnCompletionPod':
      return ['It is unneeded, and goes once ', link, ' has finished.'];
    default:
      return ['Other nodes are ahead of it, so the autoscaler has not tried to empty it yet.'];
  }
}

function sentence(answer: ScaleDownAnswer): ReactNode[] {
  const { enabled, halted, deletion, status, verdict } = answer;
  if (status?.stage === 'draining' && status.pod)
    return [
      'The autoscaler is removing it, but ',
      <ObjectLink key="pod" to={`Pod/${status.pod}`} />,
      ` holds it. ${PHASES.evicting}`,
    ];
  if (deletion) return [`The autoscaler is removing it. ${PHASES[deletion.phase]}`];
  if (!enabled) return ['scale-down-enabled is off, so no node is removed.'];
  if (halted) return [haltedSentence(halted)];
  if (status?.stage === 'unneeded')
    return ['It is unneeded. If that lasts, it can go in ', <Countdown key="left" until={status.removableAt} />, '.'];
  return verdict ? keptSentence(answer, verdict) : ['The autoscaler has not judged this node yet.'];
}

function StageMark({ state }: Pick<Stage, 'state'>) {
  if (state === 'waits') return <Hourglass role="img" aria-label="waits" />;
  return state === 'unreached' ? <Circle role="img" aria-label="not reached" /> : <Verdict ok={state === 'passes'} />;
}

function Checklist({ stages }: { stages: readonly Stage[] }) {
  return (
    <ol className={styles.checklist} aria-label="The stages of scale-down">
      {stages.map(({ name, state, detail }) => (
        <li key={name} data-state={state}>
          <StageMark state={state} />
          <div>
            {state === 'fails' || state === 'waits' ? <b>{name}</b> : name}
            {detail && <p>{detail}</p>}
          </div>
        </li>
      ))}
    </ol>
  );
}

function OtherNodes({ total, nodes }: Refusals) {
  return (
    <Section title="What the other nodes said">
      {total === 0 ? (
        <Note>There is no other node, apart from any that are unneeded already.</Note>
      ) : (
        <Table label="Why no other node takes the pod">
          <tbody>
            <ReasonRows reasons={nodes.map(({ node, cause }) => ({ of: `Node/${node}`, text: longCause(cause) }))} />
          </tbody>
        </Table>
      )}
      {total > nodes.length && <Note>{plural(total - nodes.length, 'more node')} refused it too.</Note>}
    </Section>
  );
}

function Destinations({ moves }: { moves: readonly PodMove[] }) {
  return (
    <Section title="Where its pods would land">
      <Table label="Where its pods would land">
        <tbody>
          {moves.map(({ pod, to }) => (
            <tr key={pod}>
              <th scope="row">
                <ObjectLink to={`Pod/${pod}`} />
              </th>
              <td>
                → <ObjectLink to={`Node/${to}`} />
              </td>
            </tr>
          ))}
        </tbody>
      </Table>
      <Note>The autoscaler only checks that there is room. After a drain, the scheduler may choose other nodes.</Note>
    </Section>
  );
}

export function ScaleDownSection({ node }: { node: string }) {
  const answer = useQuery('whyNodeStays', { node });
  if (!answer) return null;
  const { status, verdict, checkedAt, refusals, halted, deletion } = answer;
  const going = deletion !== null || status?.stage === 'unneeded';
  const judged = status !== null && !deletion && !halted;
  return (
    <>
      <Section title={going ? 'Why does this node go?' : 'Why does this node stay?'}>
        <Lead>{sentence(answer)}</Lead>
        {judged && verdict?.until !== undefined && checkedAt !== null && (
          <Note>
            Found at {formatClock(checkedAt)}. Whatever changes, the recheck is in <Countdown until={verdict.until} />,
            at {formatClock(verdict.until)}.
          </Note>
        )}
        {judged && <Checklist stages={stagesOf(answer)} />}
      </Section>
      {judged && refusals && <OtherNodes {...refusals} />}
      {status?.stage === 'unneeded' && status.moves.length > 0 && <Destinations moves={status.moves} />}
    </>
  );
}

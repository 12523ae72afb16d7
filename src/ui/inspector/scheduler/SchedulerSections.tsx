import { parseRef } from '../../../core/kube/meta.ts';
import { formatClock } from '../../../core/kube/time.ts';
import type { AttemptReport } from '../../../core/scheduler/explain/attemptReport.ts';
import type { PreemptionPlan } from '../../../core/scheduler/preemption.ts';
import type { Cause } from '../../../core/scheduler/verdict.ts';
import type { Placement } from '../../../core/simulation/queries/scheduler.ts';
import { Callout, Code, Lead, Note, Section } from '../../kit/text.tsx';
import { useQuery } from '../../state/query.ts';
import { longCause } from '../../wording/causes.ts';
import type { SlotProps } from '../slots.ts';
import { HaSection } from './HaSection.tsx';
import { PreemptionSection } from './PreemptionSection.tsx';
import { RefusalSection } from './RefusalSection.tsx';
import styles from './scheduler.module.css';
import { ScoreSection } from './ScoreSection.tsx';
import { leadFor, whyPreempted } from './sentences.ts';
import { SpreadSection } from './SpreadSection.tsx';

const PREEMPTION_NOTES: Partial<Record<PreemptionPlan['type'], string>> = {
  never: 'Its preemptionPolicy is Never, so it evicts nobody.',
  disabled: "Preemption is turned off in the scheduler's profile.",
  noHelp: 'Evicting pods of lower priority would not help on any node.',
  evict: 'At its next try it will evict pods of lower priority.',
};

function BrokenRules({ node, causes }: { node: string; causes: readonly Cause[] }) {
  if (causes.length === 0) return null;
  return (
    <Callout tone="warn">
      The scheduler would not put it on {node} now:
      <ul className={styles.list}>
        {causes.map((cause, index) => (
          <li key={index}>{longCause(cause)}</li>
        ))}
      </ul>
      Kubernetes does not rebalance running pods.
    </Callout>
  );
}

function Arithmetic({ attempt }: { attempt: AttemptReport }) {
  const placed = attempt.feasible.count > 0;
  const spread = attempt.outright ? [] : attempt.spread;
  const sections = (hard: boolean) =>
    spread.map((table, index) => table.hard === hard && <SpreadSection key={index} table={table} />);
  return (
    <>
      {sections(true)}
      {attempt.ha && <HaSection figures={attempt.ha} />}
      <RefusalSection attempt={attempt} folded={placed || attempt.outright !== null} />
      <ScoreSection attempt={attempt} />
      {attempt.scores && sections(false)}
    </>
  );
}

const Kubectl = ({ text }: { text: string }) => (
  <Section title="What kubectl shows">
    <Code>{text}</Code>
  </Section>
);

function Evidence({ pod, placement }: { pod: string; placement: Placement }) {
  switch (placement.type) {
    case 'pending': {
      const message = placement.lastMessage ?? placement.attempt.message;
      return (
        <>
          <Arithmetic attempt={placement.attempt} />
          {message && <Kubectl text={`Warning FailedScheduling: ${message}`} />}
        </>
      );
    }
    case 'scheduled':
      return (
        <>
          <Arithmetic attempt={placement.attempt} />
          <Kubectl text={`Normal Scheduled: Successfully assigned ${pod} to ${placement.node}`} />
        </>
      );
    case 'hand':
    case 'text':
      return placement.spread.map((table, index) => <SpreadSection key={index} table={table} />);
    default:
      return null;
  }
}

function asideFor(placement: Placement): string | undefined {
  if (placement.type === 'scheduled') return `As the scheduler saw it at ${formatClock(placement.at)}.`;
  return placement.type === 'pending' && placement.preemption ? PREEMPTION_NOTES[placement.preemption] : undefined;
}

/** Why a pod is where it is, or nowhere. */
export function SchedulerSections({ selection }: SlotProps) {
  const { kind, namespace, name } = parseRef(selection);
  const pod = `${namespace}/${name}`;
  const answer = useQuery('podPlacement', kind === 'Pod' ? { pod } : null);
  if (!answer) return null;
  const { placement, preemption } = answer;
  const victim = preemption?.victims.find(({ key }) => key === pod);
  if (preemption && victim) {
    return (
      <>
        <Lead>{whyPreempted(preemption, victim.priority)}</Lead>
        <PreemptionSection report={preemption} />
      </>
    );
  }
  if (!placement) return null;
  const aside = asideFor(placement);
  return (
    <>
      <div>
        <Lead>{leadFor(placement)}</Lead>
        {aside && <Note>{aside}</Note>}
      </div>
      {'broken' in placement && <BrokenRules node={placement.node} causes={placement.broken} />}
      {preemption && <PreemptionSection report={preemption} />}
      <Evidence pod={pod} placement={placement} />
    </>
  );
}

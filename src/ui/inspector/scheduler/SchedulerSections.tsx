import type { ReactNode } from 'react';
import { parseRef } from '../../../core/kube/meta.ts';
import { formatClock } from '../../../core/kube/time.ts';
import type { AttemptReport } from '../../../core/scheduler/explain/attemptReport.ts';
import type { PreemptionPlan } from '../../../core/scheduler/preemption.ts';
import type { Cause } from '../../../core/scheduler/verdict.ts';
import type { Whereabouts, PodPlacement } from '../../../core/simulation/queries/scheduler.ts';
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
import { WorkloadSummary } from './WorkloadSummary.tsx';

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

function Spread({ attempt: { outright, spread }, hard }: { attempt: AttemptReport; hard: boolean }) {
  // A rule in which no node takes part decided nothing.
  const tables = outright ? [] : spread.filter((table) => table.hard === hard && table.nodesTakingPart > 0);
  return tables.map((table, index) => <SpreadSection key={index} table={table} />);
}

/** The rules that count pods. */
const Counts = ({ attempt }: { attempt: AttemptReport }) => (
  <>
    <Spread attempt={attempt} hard />
    {attempt.ha && <HaSection figures={attempt.ha} />}
  </>
);

function NodeByNode({ attempt, event }: { attempt: AttemptReport; event: string | null }) {
  const { feasible, outright, ha, scores } = attempt;
  return (
    <>
      <RefusalSection attempt={attempt} folded={feasible.count > 0 || outright !== null || ha !== null} />
      <ScoreSection attempt={attempt} />
      {scores && <Spread attempt={attempt} hard={false} />}
      {event && (
        <Section title="What kubectl shows">
          <Code>{event}</Code>
        </Section>
      )}
    </>
  );
}

function Evidence({ pod, placement }: { pod: string; placement: Whereabouts }) {
  switch (placement.type) {
    case 'pending':
      return <Counts attempt={placement.attempt} />;
    case 'scheduled':
      return (
        <>
          <Counts attempt={placement.attempt} />
          <NodeByNode
            attempt={placement.attempt}
            event={`Normal Scheduled: Successfully assigned ${pod} to ${placement.node}`}
          />
        </>
      );
    case 'drag':
    case 'text':
      return placement.spread.map((table, index) => <SpreadSection key={index} table={table} />);
    default:
      return null;
  }
}

function asideFor(placement: Whereabouts): string | undefined {
  if (placement.type === 'scheduled') return `As the scheduler saw it at ${formatClock(placement.at)}.`;
  return placement.type === 'pending' && placement.preemption ? PREEMPTION_NOTES[placement.preemption] : undefined;
}

function Answer({ pod, answer: { placement, preemption } }: { pod: string; answer: PodPlacement }) {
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

/**
 * Why a pod is where it is, or nowhere; for a workload, how its pods stand. `children` are the autoscalers' sections,
 * which for a Pending pod matter more than each node's refusal.
 */
export function SchedulerSections({ selection, children }: SlotProps & { children?: ReactNode }) {
  const { kind, namespace, name } = parseRef(selection);
  const pod = `${namespace}/${name}`;
  const answer = useQuery('podPlacement', kind === 'Pod' ? { pod } : null);
  const pending = answer?.placement?.type === 'pending' ? answer.placement : null;
  const message = pending?.lastMessage ?? pending?.attempt.message;
  return (
    <>
      {answer && <Answer pod={pod} answer={answer} />}
      {kind !== 'Pod' && namespace && <WorkloadSummary workload={selection} />}
      {children}
      {pending && (
        <NodeByNode attempt={pending.attempt} event={message ? `Warning FailedScheduling: ${message}` : null} />
      )}
    </>
  );
}

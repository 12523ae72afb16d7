import type { WorkloadProgress } from '../../../core/controllers/explain/progress.ts';
import { RUN_TIME_ANNOTATION } from '../../../core/kube/workloads.ts';
import { Countdown } from '../../kit/Countdown.tsx';
import { Badge, Facts, Lead, Note, Section } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { RolloutSection } from './RolloutSection.tsx';
import { DelayList, DelayText } from './words.tsx';

type Of<Type> = Extract<WorkloadProgress, { type: Type }>;

const ON_DELETE = 'With the OnDelete strategy, a pod is updated only when someone deletes it.';

const StuckBadge = ({ stuck }: { stuck: boolean }) => stuck && <Badge tone="warn">Stuck</Badge>;

function statefulRule({
  delay,
  nextMissing,
  outdated,
  surplus,
  strategy,
  partition,
  withdrawn,
}: Of<'statefulSet'>): string {
  if (withdrawn)
    return 'It has a template that was withdrawn since, but a StatefulSet waits for a pod to be Ready before it updates it. Delete the pod, and it is made again from the present template.';
  if (delay?.cause === 'stuckTerminating')
    return 'A StatefulSet never runs two pods of one name, so it makes no replacement until the node returns or is deleted.';
  if (delay && nextMissing)
    return `Pods start in order, so ${nextMissing} is not made until those before it are Ready.`;
  if (delay && surplus > 0) return 'Pods are removed one at a time from the top, and only while the others are Ready.';
  if (strategy === 'OnDelete') return ON_DELETE;
  if (!delay) return `Pods below the partition, ${partition}, keep their old template.`;
  return `Pods are updated one at a time from the top, with ${outdated} still to go.`;
}

function StatefulSetSection({ progress }: { progress: Of<'statefulSet'> }) {
  const { delay, holdsBack, stuck } = progress;
  if (!holdsBack && !stuck) return null;
  return (
    <Section title="StatefulSet order" aside={<StuckBadge stuck={stuck} />}>
      <Lead>
        {delay && <DelayText delay={delay} />} {statefulRule(progress)}
      </Lead>
    </Section>
  );
}

function daemonSetSummary({ updated, nodes, allowance, strategy }: Of<'daemonSet'>): string {
  const rule = `No more than ${plural(allowance, 'node')} may be waiting for a pod at once.`;
  return `The new pod is on ${updated} of ${plural(nodes, 'node')}. ${strategy === 'OnDelete' ? ON_DELETE : rule}`;
}

const customSummary = ({ updated, replicas }: Of<'custom'>) =>
  `${updated} of ${plural(replicas, 'pod')} ${updated === 1 ? 'is' : 'are'} new. Its operator is taken to restart one at a time, while all the others are Ready.`;

function jobSummary({ outcome, suspended, failed, backoffLimit, succeeded, completions }: Of<'job'>): string {
  if (outcome === 'Completed') return 'The Job has finished.';
  if (outcome === 'DeadlineExceeded') return 'The Job failed: it ran past its activeDeadlineSeconds.';
  if (outcome) return `The Job failed: it lost ${plural(failed, 'pod')}, and its backoffLimit allows ${backoffLimit}.`;
  if (suspended) return 'The Job is suspended, so it runs no pods.';
  return `The Job has ${succeeded} of the ${plural(completions ?? 1, 'completion')} that it needs.`;
}

function JobSection({ progress, folded }: { progress: Of<'job'>; folded?: boolean }) {
  const { active, parallelism, succeeded, failed, backoffLimit, retryAt, finishes, outcome } = progress;
  return (
    <Section title="Job" folded={folded}>
      <Lead>{jobSummary(progress)}</Lead>
      <Facts
        rows={[
          ['Active', `${active}, of at most ${parallelism}`],
          ['Succeeded', succeeded],
          ['Lost', `${failed}, of ${backoffLimit} allowed`],
          ['Next pod in', retryAt === null ? null : <Countdown key="retry" until={retryAt} />],
        ]}
      />
      {!finishes && !outcome && (
        <Note>
          Its pods run for ever. To have them finish, annotate the pod template with {RUN_TIME_ANNOTATION}: 5m.
        </Note>
      )}
    </Section>
  );
}

/** With `folded`, only what is stuck stays open. */
export function ProgressSection({ progress, folded }: { progress: WorkloadProgress; folded?: boolean }) {
  const isFolded = folded && !('stuck' in progress && progress.stuck);
  switch (progress.type) {
    case 'rollout':
      return <RolloutSection rollout={progress} folded={isFolded} />;
    case 'statefulSet':
      return <StatefulSetSection progress={progress} />;
    case 'daemonSet':
    case 'custom':
      return (
        <Section title="Rollout" folded={isFolded} aside={<StuckBadge stuck={progress.stuck} />}>
          <Lead>{progress.type === 'custom' ? customSummary(progress) : daemonSetSummary(progress)}</Lead>
          <DelayList delays={progress.delays} delayed={progress.delayed} />
        </Section>
      );
    case 'job':
      return <JobSection progress={progress} folded={isFolded} />;
  }
}

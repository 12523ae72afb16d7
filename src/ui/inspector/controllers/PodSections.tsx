import { describeTaint } from '../../../core/kube/taints.ts';
import { formatSpan } from '../../../core/kube/time.ts';
import type { PodStory } from '../../../core/simulation/queries/controller.ts';
import { Countdown } from '../../kit/Countdown.tsx';
import { Code, Lead, Note, Section } from '../../kit/text.tsx';
import { listOf, plural } from '../../wording/amounts.ts';
import { DiskSection } from './DiskSection.tsx';
import { DrainSection } from './DrainSection.tsx';
import { OutageSection } from './OutageSection.tsx';
import { ScaleInSection } from './ScaleInSection.tsx';
import { DelayText } from './words.tsx';
import { WorkloadSections } from './WorkloadSections.tsx';

const NODES_NAMED = 3;

function ReplacementSection({ story: { stranded, keepsSpread } }: { story: PodStory }) {
  const { pods, nodes } = stranded;
  return (
    <Section title="A replacement">
      <Lead>
        Its workload has lost {plural(pods, 'pod')} with{' '}
        {nodes.length > NODES_NAMED ? plural(nodes.length, 'node') : listOf(nodes)}, and is making up the number.
      </Lead>
      {keepsSpread && (
        <Note>
          A dead node still takes part in its spread constraint, and Terminating pods are not counted. So a domain that
          is wholly down holds the minimum at 0, until its nodes return or are deleted. With nodeTaintsPolicy: Honor
          they would be left out.
        </Note>
      )}
    </Section>
  );
}

/** What is happening to the pod itself, unless another section says so. */
function StateSection({ story: { delay, eviction, tolerance, trouble, restarts } }: { story: PodStory }) {
  if (eviction)
    return (
      <Section title="Eviction">
        <Lead>
          This pod is evicted in <Countdown until={eviction.at} />: it tolerates the taint of its node for{' '}
          {formatSpan(tolerance)}, and is not replaced before then.
        </Lead>
        <Code>{eviction.taints.map(describeTaint).join('\n')}</Code>
      </Section>
    );
  if (delay?.disk) return <DiskSection delay={delay} disk={delay.disk} />;
  // The scheduler's sections explain a pod that is Pending or starting, and OutageSection one whose node is down.
  if (!delay || delay.cause === 'unscheduled' || delay.cause === 'starting' || (trouble && delay.cause === 'nodeDown'))
    return null;
  return (
    <Section title="Now">
      <Lead>
        <DelayText delay={delay} />
      </Lead>
      {delay.cause === 'crashing' && (
        <Note>
          It has restarted {plural(restarts, 'time')}. It keeps its room and its quota, and a budget counts it as
          unhealthy.
        </Note>
      )}
    </Section>
  );
}

/** What is removing the pod, or trying to. That matters more than how it once came to its node. */
export function PodAlerts({ story }: { story: PodStory }) {
  const { victim, drain, trouble, eviction, delay, tolerance } = story;
  const awaitsTaint = !eviction && delay?.cause !== 'stuckTerminating';
  return (
    <>
      {victim && <ScaleInSection scaleIn={victim.scaleIn} victim={victim.row} />}
      {drain && <DrainSection drain={drain} />}
      {!story.preempted && <StateSection story={story} />}
      {trouble && (
        <OutageSection trouble={trouble} tolerance={awaitsTaint ? tolerance : undefined} folded={!awaitsTaint} />
      )}
    </>
  );
}

export function PodSections({ story }: { story: PodStory }) {
  const { stranded, unboundClaims, workload } = story;
  return (
    <>
      {story.preempted && <StateSection story={story} />}
      {stranded.pods > 0 && <ReplacementSection story={story} />}
      {unboundClaims.map(({ claim, message }) => (
        <Section key={claim} title="Volume">
          <Lead>The claim {claim} should get a volume at once, and cannot.</Lead>
          <Code>{message}</Code>
        </Section>
      ))}
      <WorkloadSections story={workload} underPod />
    </>
  );
}

import type { WorkloadStory } from '../../../core/simulation/queries/controller.ts';
import { Code, Lead, Section } from '../../kit/text.tsx';
import { ProgressSection } from './ProgressSection.tsx';
import { FailOverSection, QuorumSection } from './QuorumSection.tsx';
import { ScaleInSection } from './ScaleInSection.tsx';

function RefusalSection({ refusal: { node, message } }: { refusal: NonNullable<WorkloadStory['refusal']> }) {
  return (
    <Section title="Pods cannot be created">
      <Lead>
        {node === null
          ? 'The API server refuses its pods, so they never reach the scheduler.'
          : `Its template sends pods straight to ${node}, which cannot take another.`}
      </Lead>
      <Code>{message}</Code>
    </Section>
  );
}

interface Props {
  story: WorkloadStory;
  /** Under a pod they are secondary, so most are folded or left out. */
  underPod?: boolean;
}

/** What is going on now. */
export function WorkloadAlerts({ story: { refusal, progress, failOver }, underPod }: Props) {
  return (
    <>
      {refusal && <RefusalSection refusal={refusal} />}
      {progress && <ProgressSection progress={progress} folded={underPod} />}
      {failOver && <FailOverSection failOver={failOver} />}
    </>
  );
}

export function WorkloadBackground({ story: { progress, quorum, scaleIn }, underPod }: Props) {
  return (
    <>
      {quorum && <QuorumSection quorum={quorum} folded={underPod} />}
      {scaleIn && !underPod && <ScaleInSection scaleIn={scaleIn} folded={progress !== null || scaleIn.to === 0} />}
    </>
  );
}

export const WorkloadSections = (props: Props) => (
  <>
    <WorkloadAlerts {...props} />
    <WorkloadBackground {...props} />
  </>
);

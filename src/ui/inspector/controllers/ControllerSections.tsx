import { Fragment } from 'react';
import { ObjectLink } from '../../kit/ObjectLink.tsx';
import { Note } from '../../kit/text.tsx';
import { useQuery } from '../../state/query.ts';
import type { SlotProps } from '../slots.ts';
import { DrainSection } from './DrainSection.tsx';
import { OutageSection } from './OutageSection.tsx';
import { PodSections } from './PodSections.tsx';
import { WorkloadSections } from './WorkloadSections.tsx';

export function ControllerSections({ selection }: SlotProps) {
  const story = useQuery('controllerStory', { ref: selection });
  if (!story) return null;
  if (story.type === 'pod') return <PodSections story={story} />;
  if (story.type === 'node')
    return (
      <>
        {story.trouble && <OutageSection trouble={story.trouble} />}
        {story.drain && <DrainSection drain={story.drain} />}
      </>
    );
  return story.workloads.map((workload) => (
    <Fragment key={workload.ref}>
      {workload.ref !== selection && (
        <Note>
          StatefulSet <ObjectLink to={workload.ref} />
        </Note>
      )}
      <WorkloadSections story={workload} />
    </Fragment>
  ));
}

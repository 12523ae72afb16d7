import lessons from 'virtual:lessons';
import { TRACKS, type Track } from '../../core/kube/lesson.ts';
import { fetchLesson } from '../gallery/files.ts';
import { openOnArrival } from '../state/document.ts';
import { closeGallery } from '../state/lessonGallery.ts';
import { notify } from '../state/notices.ts';

export const TRACK_TITLES: Record<Track, string> = {
  'first-steps': 'First steps',
  'things-go-wrong': 'When it goes wrong',
  'cluster-autoscaler': 'The Cluster Autoscaler',
  karpenter: 'Karpenter',
  'stateful-sets': 'Disks and stateful sets',
  operations: 'Running a cluster',
  load: 'Keeping up with load',
};

export const LESSONS = TRACKS.flatMap((track) =>
  lessons.filter((lesson) => lesson.track === track).sort((a, b) => a.order - b.order),
);

export function startLesson(name: string): void {
  closeGallery();
  const coming = fetchLesson(name).then((origin) => ({ ...origin, subject: `lesson=${name}` }));
  openOnArrival(coming, 0).catch((error: Error) => notify(error.message, { tone: 'bad' }));
}

import { create } from 'zustand';
import { useRun } from '../state/run.ts';

/** Whether the lesson has come to where the learner changes things. */
export const useLessonStage = create(() => ({ fixing: false }));

/** Which of the page's panels are shown: all of them, unless a lesson needs fewer. */
export function usePanels() {
  const panels = useRun(({ scenario }) => scenario?.lesson?.panels);
  const fixing = useLessonStage((stage) => stage.fixing);
  if (!panels) return { lesson: false, sidebar: true, why: true, charts: true };
  return {
    lesson: true,
    sidebar: fixing,
    why: panels.includes('why'),
    charts: panels.some((panel) => panel !== 'why'),
  };
}

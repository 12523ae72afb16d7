import { useEffect } from 'react';
import { onDemand } from '../kit/onDemand.tsx';
import { seek } from '../state/playback.ts';
import { useLessonStage } from '../state/lessonStage.ts';

/** Stands in while the lesson's panel loads, so that the run does not play its answers meanwhile. */
function WhileLoading() {
  useEffect(() => {
    seek(0);
    useLessonStage.setState({ futureHidden: true });
    return () => useLessonStage.setState({ futureHidden: false });
  }, []);
  return null;
}

export const LessonHost = onDemand(() => import('./LessonPanel.tsx'), <WhileLoading />);

import { ArrowDown, Lightbulb, Repeat, RotateCcw } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState } from 'react';
import { startOfStep, type Lesson } from '../../core/kube/lesson.ts';
import { Button, IconButton } from '../kit/Button.tsx';
import { Callout, Note } from '../kit/text.tsx';
import { withAnalysisWorker } from '../state/analysisClient.ts';
import { useAnalysis } from '../questions/useAnalysis.ts';
import { isEmbedded } from '../share/address.ts';
import { setText, useDocument } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { seek } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { Checklist, RolledOut, TooLate } from './Checklist.tsx';
import { playTo, reveal, showControls } from './direction.ts';
import styles from './lessons.module.css';
import { LessonText } from './LessonText.tsx';
import { markSolved } from './progress.ts';
import { NextLesson, Takeaway } from './Takeaway.tsx';

/** The last verdict stays up while the next is worked out, so that the list does not flicker. */
function useVerdict(original: string) {
  const analysis = useAnalysis('lessonGoal', { original });
  const fresh = analysis.status === 'done' ? analysis.result : null;
  const [verdict, setVerdict] = useState(fresh);
  if (fresh && fresh !== verdict) setVerdict(fresh);
  return { verdict, judged: fresh !== null, failure: analysis.status === 'stopped' ? analysis.message : null };
}

/** The learner fixes it with the ordinary controls, and each change is judged as it is made. */
export function Goal({ name, lesson, original }: { name: string; lesson: Lesson; original: string }) {
  const { goal, hints, solutions, takeaway } = lesson;
  const [solution] = solutions;
  // Only built-in lessons have a track. A user's own lesson may have the same name as one.
  const builtIn = lesson.track && name;
  const at = Math.min(startOfStep(lesson, lesson.steps.length), goal.by);
  const { verdict, judged, failure } = useVerdict(original);
  const met = verdict?.met ?? false;
  const [hintsShown, setHintsShown] = useState(0);
  const [solved, setSolved] = useState<string | null>(null);
  const text = useRun(({ goodText }) => goodText);
  const outcome = useRef<HTMLDivElement>(null);

  useEffect(() => seek(at), [at]);

  // Stored before it is shown, so that it holds for a learner who leaves at once.
  useLayoutEffect(() => {
    if (met && !isEmbedded()) markSolved(builtIn, useDocument.getState().work.course);
  }, [met, builtIn]);
  useEffect(() => (met ? playTo(goal.by) : undefined), [met, goal.by]);

  /** The button that was pressed is about to go, and would take the focus with it. */
  const holdFocus = () => outcome.current?.focus({ preventScroll: true });
  const startFrom = (next: string) => {
    holdFocus();
    setText(next);
    seek(at);
  };
  const solve = () =>
    solution &&
    withAnalysisWorker((api) => api.solvedText(original, solution)).then(
      (next) => {
        setSolved(next);
        startFrom(next);
      },
      (error: Error) => notify(error.message, { tone: 'bad' }),
    );
  const hint = () => {
    if (hintsShown + 1 === hints.length) holdFocus();
    setHintsShown(hintsShown + 1);
  };
  const replay = () => {
    seek(0);
    playTo(met ? goal.by : at);
  };

  return (
    <>
      <p className={styles.say}>
        <b>Your turn.</b> <LessonText>{goal.say}</LessonText>
      </p>
      <div ref={outcome} tabIndex={-1} role="status" className={styles.outcome}>
        {verdict && <Checklist verdict={verdict} />}
        {failure && <Callout tone="bad">{failure}</Callout>}
        {met ? (
          <div ref={reveal} className={styles.outcome} data-solved>
            {solution && solved === text && (
              <p className={styles.say}>
                <LessonText>{solution.say}</LessonText>
              </p>
            )}
            <Takeaway takeaway={takeaway} />
          </div>
        ) : (
          <>
            <TooLate at={at < goal.by ? at : 0} by={goal.by} />
            {hintsShown === 0 && (
              <Note>A changed rule reruns everything. Drags, replicas and Roll out act at the time on the clock.</Note>
            )}
            {hints.slice(0, hintsShown).map((words, index) => (
              <div key={index} ref={reveal}>
                <Callout tone="accent">
                  <LessonText>{words}</LessonText>
                </Callout>
              </div>
            ))}
            {judged && text !== original && <RolledOut from={at} by={goal.by} />}
          </>
        )}
      </div>
      <div className={styles.buttons}>
        {met && !isEmbedded() && <NextLesson after={builtIn} />}
        {!met && (
          <Button small className={styles.phoneOnly} icon={ArrowDown} onClick={showControls}>
            Controls
          </Button>
        )}
        {!met && hintsShown < hints.length && (
          <Button small icon={Lightbulb} onClick={hint}>
            Hint
          </Button>
        )}
        {!met && solution && (
          <Button small onClick={() => void solve()}>
            Show a solution
          </Button>
        )}
        <span />
        <IconButton small icon={Repeat} label="Watch from the start" onClick={replay} />
        <Button small variant="quiet" icon={RotateCcw} disabled={text === original} onClick={() => startFrom(original)}>
          Reset
        </Button>
      </div>
    </>
  );
}

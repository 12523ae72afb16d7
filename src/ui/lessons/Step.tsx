import { ArrowRight, Repeat } from 'lucide-react';
import { useEffect, useState } from 'react';
import { startOfStep, type Lesson, type LessonStep } from '../../core/kube/lesson.ts';
import { Button } from '../kit/Button.tsx';
import { Code, Note } from '../kit/text.tsx';
import { seek } from '../state/playback.ts';
import { select, useView } from '../state/view.ts';
import { Choices, Marking } from './Choices.tsx';
import { holdClockAt, holdPods, playTo, pointAt, reveal } from './direction.ts';
import styles from './lessons.module.css';
import { LessonText } from './LessonText.tsx';
import { useLessonStage } from '../state/lessonStage.ts';

interface StepProps {
  lesson: Lesson;
  step: LessonStep;
  onNext: () => void;
}

type Phase = 'before' | 'watching' | 'seen';

/** Steers the clock, the board and the panels through one step. */
function useDirection(lesson: Lesson, step: LessonStep) {
  const [phase, setPhase] = useState<Phase>('before');
  const { point, select: subject, question } = step;
  const index = lesson.steps.indexOf(step);
  const time = startOfStep(lesson, index);
  const watch = question?.watch ?? null;
  const asksLater = lesson.steps.slice(index + 1).some((later) => later.question);
  // A step that explains nothing only sets the scene for the next question.
  const leadsUp = asksLater && subject === null;
  const dropAnswers = question?.prediction.type === 'place';

  useEffect(() => {
    const asking = phase === 'before' && (watch !== null || leadsUp);
    useView.setState({ answersHidden: asking, selection: asking || phase === 'watching' ? null : subject });
    useLessonStage.setState({ futureHidden: asking || asksLater || phase === 'watching' });
    pointAt(phase === 'before' ? point : null);
    const until = phase === 'before' ? time : (watch ?? time);
    seek(phase === 'seen' ? until : time);
    const stop =
      phase === 'watching' ? playTo(until, () => setPhase('seen')) : (asking || asksLater) && holdClockAt(until);
    return () => {
      if (stop) stop();
      pointAt(null);
      select(null);
      useView.setState({ answersHidden: false });
      useLessonStage.setState({ futureHidden: false });
    };
  }, [phase, watch, time, point, subject, asksLater, leadsUp]);

  useEffect(() => (phase === 'before' && dropAnswers ? undefined : holdPods()), [phase, dropAnswers]);

  return [phase, () => setPhase('watching')] as const;
}

/** The pressed button has been removed by now, so the focus moves to the outcome. */
function focusOutcome(outcome: HTMLElement | null): void {
  outcome?.focus({ preventScroll: true });
  reveal(outcome);
}

/** A question rests on the step that set its scene, so that stays in sight where there is room. */
function Recap({ step: { say, yaml } }: { step: LessonStep }) {
  return (
    <div className={styles.recap}>
      <p>
        <LessonText>{say}</LessonText>
      </p>
      {yaml && <Code>{yaml.trimEnd()}</Code>}
    </div>
  );
}

/** Says something, or asks for a prediction, plays its outcome and says why. */
export function Step({ lesson, step, onNext }: StepProps) {
  const { say, yaml, question } = step;
  const [guess, setGuess] = useState<string | null>(null);
  const [explained, setExplained] = useState(false);
  const [phase, watch] = useDirection(lesson, step);
  if (phase === 'seen' && !explained) setExplained(true);
  const commit = (choice: string) => {
    setGuess(choice);
    watch();
  };
  const scene = lesson.steps[lesson.steps.indexOf(step) - 1];
  const sameBoard = (scene?.columns ?? lesson.columns) === (step.columns ?? lesson.columns);
  return (
    <>
      {question && scene && !scene.question && sameBoard && <Recap step={scene} />}
      <p className={styles.say}>
        <LessonText>{say}</LessonText>
      </p>
      {yaml && <Code>{yaml.trimEnd()}</Code>}
      {question && guess === null && <Choices prediction={question.prediction} onCommit={commit} />}
      <div role="status" className={styles.outcome}>
        {guess !== null && !explained && <Note>You said “{guess.replaceAll('`', '')}”. Watch the board…</Note>}
      </div>
      {question && guess !== null && explained && (
        <div ref={focusOutcome} tabIndex={-1} role="group" aria-label="What happened" className={styles.outcome}>
          <Marking prediction={question.prediction} guess={guess} />
          <p className={styles.say}>
            <LessonText>{question.because}</LessonText>
          </p>
        </div>
      )}
      {(!question || explained) && (
        <div className={styles.buttons}>
          <Button variant="primary" onClick={onNext}>
            Next <ArrowRight aria-hidden />
          </Button>
          {question && (
            <Button variant="quiet" icon={Repeat} onClick={watch}>
              Watch again
            </Button>
          )}
        </div>
      )}
    </>
  );
}

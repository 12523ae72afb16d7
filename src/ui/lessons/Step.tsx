import { ArrowRight } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { LessonStep, Prediction } from '../../core/kube/lesson.ts';
import { compareNames } from '../../core/kube/order.ts';
import type { Millis } from '../../core/kube/time.ts';
import { useGuide } from '../board/guide.ts';
import { Button } from '../kit/Button.tsx';
import { Callout, Note, Verdict } from '../kit/text.tsx';
import { notify } from '../state/notices.ts';
import { seek } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { select, useView } from '../state/view.ts';
import { playTo, pointAt } from './direction.ts';
import styles from './lessons.module.css';
import { LessonText } from './LessonText.tsx';

const PENDING = 'Pending';

const answerOf = (prediction: Prediction) =>
  prediction.type === 'choice' ? prediction.choices[prediction.answer] : prediction.answer;

function Choices({ prediction, onCommit }: { prediction: Prediction; onCommit: (guess: string) => void }) {
  const [zones, nodes] = [useRun((run) => run.zones), useRun((run) => run.nodes)];
  const by = prediction.type === 'place' ? prediction.by : null;
  useEffect(() => {
    if (by === null) return;
    useGuide.setState({
      onPodDrop(_pod, place) {
        const guess = place.node === null && place.zone === null ? PENDING : place[by];
        if (guess === null) notify(`Drop it on a ${by}, or on the tray.`);
        else onCommit(guess);
      },
    });
    return () => useGuide.setState({ onPodDrop: null });
  }, [by, onCommit]);
  const options =
    prediction.type === 'choice'
      ? prediction.choices
      : [...(by === 'zone' ? zones : [...nodes.keys()].sort(compareNames)), PENDING];
  return (
    <>
      {by && <Note>Drag any pod to where you think it will go, or choose here.</Note>}
      <div
        className={styles.choices}
        data-short={options.every((option) => option.length < 12) || undefined}
        role="group"
        aria-label="Your prediction"
      >
        {options.map((option) => (
          <button key={option} type="button" onClick={() => onCommit(option)}>
            {option.replaceAll('`', '')}
          </button>
        ))}
      </div>
    </>
  );
}

/** Says something, or asks for a prediction, plays its outcome and says why. `time` is where its playhead starts. */
export function Step({
  step: { say, point, select: subject, question },
  time,
  onNext,
}: {
  step: LessonStep;
  time: Millis;
  onNext: () => void;
}) {
  const [guess, setGuess] = useState<string | null>(null);
  const [seen, setSeen] = useState(false);
  const watch = question?.watch ?? null;

  useEffect(() => {
    if (guess !== null && watch !== null) {
      return playTo(watch, () => {
        setSeen(true);
        select(subject);
      });
    }
    seek(time);
    pointAt(point);
    useView.setState({ answersHidden: watch !== null, selection: watch === null ? subject : null });
    return () => {
      pointAt(null);
      useView.setState({ answersHidden: false });
    };
  }, [guess, watch, time, point, subject]);

  const answer = question && answerOf(question.prediction);
  return (
    <>
      <p className={styles.say}>
        <LessonText>{say}</LessonText>
      </p>
      {question && guess === null && <Choices prediction={question.prediction} onCommit={setGuess} />}
      <div role="status" className={styles.outcome}>
        {guess !== null && !seen && <Note>You said “{guess}”. Watch the board…</Note>}
        {question && seen && (
          <>
            <Callout tone={guess === answer ? 'good' : 'warn'}>
              <Verdict ok={guess === answer} />{' '}
              <LessonText>{guess === answer ? `Right: ${answer}` : `You said “${guess}”. It is: ${answer}`}</LessonText>
            </Callout>
            <p className={styles.say}>
              <LessonText>{question.because}</LessonText>
            </p>
          </>
        )}
      </div>
      {(!question || seen) && (
        <Button ref={seen ? focusOnce : undefined} variant="primary" className={styles.next} onClick={onNext}>
          Next <ArrowRight aria-hidden />
        </Button>
      )}
    </>
  );
}

/** The button that was pressed is gone by now, and the focus with it. */
function focusOnce(button: HTMLElement | null): void {
  button?.focus({ preventScroll: true });
}

import { Check, X } from 'lucide-react';
import { useEffect } from 'react';
import type { Prediction } from '../../core/kube/lesson.ts';
import { compareNames } from '../../core/kube/order.ts';
import { useGuide } from '../board/guide.ts';
import { Note } from '../kit/text.tsx';
import { notify } from '../state/notices.ts';
import { useRun } from '../state/run.ts';
import styles from './lessons.module.css';
import { LessonText } from './LessonText.tsx';

const PENDING = 'Pending';

export function Choices({ prediction, onCommit }: { prediction: Prediction; onCommit: (guess: string) => void }) {
  const [zones, nodes] = [useRun((run) => run.zones), useRun((run) => run.nodes)];
  const by = prediction.type === 'place' ? prediction.by : null;
  useEffect(() => {
    if (by === null) return;
    useGuide.setState({
      onPodDrop(_pod, place) {
        const guess = place.node === null && place.zone === null ? PENDING : place[by];
        if (guess === null) notify(`Drop it on a ${by}, or on the Pending tray.`);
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
      <div
        className={styles.choices}
        data-short={options.every((option) => option.length < 10) || undefined}
        data-droppable={by !== null || undefined}
        role="group"
        aria-label="Your prediction"
      >
        {options.map((option, index) => (
          // The second half of a double click on Next is no answer.
          <button key={index} type="button" onClick={({ detail }) => detail < 2 && onCommit(option)}>
            {option.replaceAll('`', '')}
          </button>
        ))}
      </div>
      {by && <Note>Or drag any pod there, as a stand-in.</Note>}
    </>
  );
}

export function Marking({ prediction, guess }: { prediction: Prediction; guess: string }) {
  const answer = prediction.type === 'choice' ? (prediction.choices[prediction.answer] ?? '') : prediction.answer;
  return (
    <div className={styles.marking}>
      {guess !== answer && (
        <p>
          <X aria-hidden />
          <span>You said: {guess.replaceAll('`', '')}</span>
        </p>
      )}
      <p data-right>
        <Check aria-hidden />
        <span>
          <b>{guess === answer ? 'Right:' : 'What happens:'}</b> <LessonText>{answer}</LessonText>
        </span>
      </p>
    </div>
  );
}

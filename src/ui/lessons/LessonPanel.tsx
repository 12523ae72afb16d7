import { ArrowLeft, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { Lesson } from '../../core/kube/lesson.ts';
import { IconButton } from '../kit/Button.tsx';
import { setText, useDocument } from '../state/document.ts';
import { edit } from '../state/edits.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { TRACK_TITLES } from './catalogue.ts';
import { showCharts } from './direction.ts';
import { Goal } from './Goal.tsx';
import styles from './lessons.module.css';
import { keepProgress, useProgress } from './progress.ts';
import { Step } from './Step.tsx';

/** Where the playhead is when a step begins: its own time, or where the steps before left it. */
const startOf = ({ steps }: Lesson, index: number) =>
  steps[index]?.at ?? steps.slice(0, index).reduce((time, step) => step.question?.watch ?? step.at ?? time, 0);

/** A reload comes back to the step that it left; any other opening starts from the top. */
function beginning(name: string): { step: number; original: string } {
  const { current } = useProgress.getState();
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const resumes = current?.name === name && navigation?.type === 'reload' && useDocument.getState().generation === 1;
  return resumes ? current : { step: 0, original: useRun.getState().goodText };
}

const leave = () => edit({ type: 'patch', ref: 'Scenario', changes: [{ path: ['spec', 'lesson'], value: undefined }] });

function Course({ name, title, lesson }: { name: string; title: string; lesson: Lesson }) {
  const [{ step: index, original }, setPlace] = useState(() => beginning(name));
  const body = useRef<HTMLDivElement>(null);
  const panels = lesson.panels.join();
  useEffect(() => showCharts(panels.split(',').filter(Boolean) as Lesson['panels']), [panels]);
  useEffect(() => keepProgress({ current: { name, step: index, original } }), [name, index, original]);

  const goTo = (step: number) => {
    // The steps speak of the lesson's own run, so play on the way is put back; but not an author's typing.
    const authoring = useView.getState().editorOpen && index < lesson.steps.length;
    if (!authoring) setText(original);
    setPlace({ step, original: authoring ? useRun.getState().goodText : original });
    body.current?.focus();
  };
  const step = lesson.steps[index];
  return (
    <section className={styles.lesson} aria-label="Lesson">
      <header>
        <IconButton
          small
          icon={ArrowLeft}
          label="Previous step"
          disabled={index === 0}
          onClick={() => goTo(index - 1)}
        />
        <span>
          {lesson.track ? TRACK_TITLES[lesson.track] : 'Lesson'} · {Math.min(index, lesson.steps.length) + 1} of{' '}
          {lesson.steps.length + 1}
        </span>
        <IconButton small icon={X} label="Leave the lesson, and keep its board" onClick={() => void leave()} />
      </header>
      <h2>{title}</h2>
      <div ref={body} className={styles.body} tabIndex={-1}>
        {step ? (
          <Step key={index} step={step} time={startOf(lesson, index)} onNext={() => goTo(index + 1)} />
        ) : (
          <Goal name={name} lesson={lesson} original={original} />
        )}
      </div>
    </section>
  );
}

export default function LessonPanel() {
  const scenario = useRun((run) => run.scenario);
  const generation = useRun((run) => run.generation);
  return (
    scenario?.lesson && (
      <Course
        key={`${generation} ${scenario.name}`}
        name={scenario.name}
        title={scenario.title}
        lesson={scenario.lesson}
      />
    )
  );
}

import { ArrowLeft, ChevronDown, ChevronUp, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { Lesson } from '../../core/kube/lesson.ts';
import { IconButton } from '../kit/Button.tsx';
import { edit } from '../state/edits.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { TRACK_TITLES } from './catalogue.ts';
import { showBoard, showCharts, showColumns } from './direction.ts';
import { Faults } from './Faults.tsx';
import { Goal } from './Goal.tsx';
import styles from './lessons.module.css';
import { usePlace } from './place.ts';
import { Step } from './Step.tsx';

const leave = () => edit({ type: 'patch', ref: 'Scenario', changes: [{ path: ['spec', 'lesson'], value: undefined }] });

function Course({ name, title, lesson }: { name: string; title: string; lesson: Lesson }) {
  const { index: wanted, original, restore, goTo } = usePlace(name);
  const [folded, setFolded] = useState(false);
  const editorOpen = useView((view) => view.editorOpen);
  const body = useRef<HTMLDivElement>(null);
  const index = Math.min(wanted, lesson.steps.length);
  const step = lesson.steps[index];
  const [panels, columns] = [lesson.panels.join(), step?.columns ?? lesson.columns];
  const workload = [...(step?.facts ?? []), ...lesson.goal.expectations].find((claim) => claim.workload)?.workload;
  useEffect(() => showCharts(panels.split(',').filter(Boolean) as Lesson['panels']), [panels]);
  useEffect(showBoard, [index]);
  useEffect(() => showColumns(columns), [columns]);
  useEffect(() => {
    if (workload) useView.setState({ workload });
  }, [workload]);

  const turnTo = (next: number) => {
    goTo(next);
    setFolded(false);
    body.current?.scrollTo({ top: 0 });
    body.current?.focus({ preventScroll: true });
  };
  return (
    <section className={styles.lesson} aria-label="Lesson" data-folded={folded || undefined}>
      <header>
        <IconButton
          small
          icon={ArrowLeft}
          label="Previous step"
          disabled={index === 0}
          onClick={() => turnTo(index - 1)}
        />
        <span>
          {lesson.track ? TRACK_TITLES[lesson.track] : 'Lesson'} · step {index + 1} of {lesson.steps.length + 1}
        </span>
        <IconButton
          small
          className={styles.phoneOnly}
          icon={folded ? ChevronUp : ChevronDown}
          label={folded ? 'Show the lesson' : 'Fold the lesson away'}
          onClick={() => setFolded(!folded)}
        />
        <IconButton small icon={X} label="Leave the lesson, and keep its board" onClick={() => void leave()} />
      </header>
      <div className={styles.progress} aria-hidden>
        {[...lesson.steps, lesson.goal].map((_, place) => (
          <i key={place} data-reached={place <= index || undefined} />
        ))}
      </div>
      <div ref={body} className={styles.body} tabIndex={-1} data-scrolls>
        <h2 data-first={index === 0 || undefined}>{title}</h2>
        {editorOpen && step && <Faults />}
        {step ? (
          <Step key={index} lesson={lesson} step={step} restore={restore} onNext={() => turnTo(index + 1)} />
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

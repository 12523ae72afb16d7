import { ArrowLeft, ChevronDown, ChevronUp, X } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import type { Lesson } from '../../core/kube/lesson.ts';
import { settingEdit } from '../forms/settingEdit.ts';
import { IconButton } from '../kit/Button.tsx';
import { isEmbedded } from '../share/address.ts';
import { amend, useDocument, type CoursePlace } from '../state/document.ts';
import { tryEdit } from '../state/edits.ts';
import { showGallery } from '../state/lessonGallery.ts';
import { notify } from '../state/notices.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { TRACK_TITLES } from './catalogue.ts';
import { showBoard, showCharts, showColumns } from './direction.ts';
import { Faults } from './Faults.tsx';
import { Goal } from './Goal.tsx';
import styles from './lessons.module.css';
import { resumeOlderPlace, turnTo, usePlace } from './place.ts';
import { Step } from './Step.tsx';

async function leave(): Promise<void> {
  const refusal = await tryEdit(settingEdit(['lesson'], undefined));
  if (refusal) notify(refusal.message, { tone: 'bad' });
  else amend({ course: undefined });
}

function CourseLine({ place }: { place: CoursePlace }) {
  const { title, lessons } = place.course;
  return (
    <button
      type="button"
      className={styles.course}
      title={title}
      aria-haspopup="dialog"
      onClick={() => showGallery({ page: 'course', ...place })}
    >
      Lesson {lessons.findIndex(({ name }) => name === place.lesson) + 1} of {lessons.length}
    </button>
  );
}

function Steps({ name, title, lesson }: { name: string; title: string; lesson: Lesson }) {
  const place = usePlace();
  const original = useDocument(({ work }) => work.text);
  const course = useDocument(({ work }) => work.course);
  const [folded, setFolded] = useState(false);
  const editorOpen = useView((view) => view.editorOpen);
  const body = useRef<HTMLDivElement>(null);
  const steps = lesson.steps.length;
  // An author may have added or removed steps meanwhile.
  const index = place.atGoal ? steps : Math.min(place.step, steps - 1);
  const step = lesson.steps[index];
  const [panels, columns] = [lesson.panels.join(), step?.columns ?? lesson.columns];
  const workload = [...(step?.facts ?? []), ...lesson.goal.expectations].find((claim) => claim.workload)?.workload;
  useEffect(() => showCharts(panels.split(',').filter(Boolean) as Lesson['panels']), [panels]);
  useEffect(() => resumeOlderPlace(name, steps), [name, steps]);
  useEffect(showBoard, [index]);
  useEffect(() => showColumns(columns), [columns]);
  useEffect(() => {
    if (workload) useView.setState({ workload });
  }, [workload]);

  const goTo = (next: number) => {
    turnTo(next, next === steps);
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
          onClick={() => goTo(index - 1)}
        />
        <span>
          {course && !isEmbedded() ? (
            <CourseLine place={course} />
          ) : lesson.track ? (
            TRACK_TITLES[lesson.track]
          ) : (
            'Lesson'
          )}{' '}
          · step {index + 1} of {lesson.steps.length + 1}
        </span>
        <IconButton
          small
          className={styles.phoneOnly}
          icon={folded ? ChevronUp : ChevronDown}
          label={folded ? 'Show the lesson' : 'Fold the lesson away'}
          onClick={() => setFolded(!folded)}
        />
        {!isEmbedded() && (
          <IconButton small icon={X} label="Leave the lesson, and keep its board" onClick={() => void leave()} />
        )}
      </header>
      <div className={styles.progress} aria-hidden>
        {[...lesson.steps, lesson.goal].map((_, each) => (
          <i key={each} data-reached={each <= index || undefined} />
        ))}
      </div>
      <div ref={body} className={styles.body} tabIndex={-1} data-scrolls>
        <h2 data-first={index === 0 || undefined}>{title}</h2>
        {editorOpen && (step || !place.attempt) && <Faults />}
        {step ? (
          <Step key={index} lesson={lesson} step={step} onNext={() => goTo(index + 1)} />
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
      <Steps
        key={`${generation} ${scenario.name}`}
        name={scenario.name}
        title={scenario.title}
        lesson={scenario.lesson}
      />
    )
  );
}

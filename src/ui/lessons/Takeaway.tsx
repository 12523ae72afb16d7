import { ArrowRight, Copy, ExternalLink } from 'lucide-react';
import type { Lesson } from '../../core/kube/lesson.ts';
import { Button } from '../kit/Button.tsx';
import { Callout, Code } from '../kit/text.tsx';
import { useDocument, type CoursePlace } from '../state/document.ts';
import { showGallery } from '../state/lessonGallery.ts';
import { notify } from '../state/notices.ts';
import { LESSONS, startLesson } from './catalogue.ts';
import { aboutLesson, progressIn, startCourseLesson } from './course/taking.ts';
import styles from './lessons.module.css';
import { LessonText } from './LessonText.tsx';
import { useProgress } from './progress.ts';

async function copy(yaml: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(yaml);
    notify('Copied.');
  } catch {
    notify('This browser would not copy it. Select the text instead.', { tone: 'warn' });
  }
}

export function Takeaway({ takeaway: { say, yaml, docs } }: Pick<Lesson, 'takeaway'>) {
  return (
    <>
      <Callout tone="good">
        <b>Solved.</b> <LessonText>{say}</LessonText>
      </Callout>
      {yaml && (
        <div className={styles.yaml} role="group" aria-label="YAML to take away" tabIndex={0}>
          <Code>{yaml.trimEnd()}</Code>
        </div>
      )}
      <div className={styles.links}>
        {docs && (
          <a href={docs} target="_blank" rel="noreferrer">
            Read more at {docs.split('/')[2]} <ExternalLink aria-hidden size="1em" />
          </a>
        )}
        {yaml && (
          <Button small variant="quiet" icon={Copy} onClick={() => void copy(yaml)}>
            Copy YAML
          </Button>
        )}
      </div>
    </>
  );
}

/** The next that is not solved yet, coming round to any that were skipped. */
function NextInCourse({ place }: { place: CoursePlace }) {
  const { playable, unsolved } = progressIn(place.course, useProgress());
  const later = playable.slice(playable.findIndex(({ name }) => name === place.lesson) + 1);
  const next = later.find((lesson) => unsolved.includes(lesson)) ?? unsolved.find(({ name }) => name !== place.lesson);
  return (
    <Button
      variant="primary"
      title={next && aboutLesson(next)?.title}
      onClick={() => (next ? startCourseLesson(place, next) : showGallery({ page: 'course', ...place }))}
    >
      {next ? 'Next lesson' : 'Finish the course'} <ArrowRight aria-hidden />
    </Button>
  );
}

export function NextLesson({ after }: { after: string | null }) {
  const course = useDocument(({ work }) => work.course);
  if (course) return <NextInCourse place={course} />;
  const place = LESSONS.findIndex(({ name }) => name === after);
  const next = place < 0 ? undefined : LESSONS[place + 1];
  return (
    <Button variant="primary" title={next?.title} onClick={() => (next ? startLesson(next.name) : showGallery())}>
      {next ? 'Next lesson' : 'All lessons'} <ArrowRight aria-hidden />
    </Button>
  );
}

import { ArrowLeft, ArrowRight, Download, PenLine } from 'lucide-react';
import { useCallback, useState } from 'react';
import type { Course } from '../../../core/kube/course.ts';
import { Button } from '../../kit/Button.tsx';
import { Dialog } from '../../kit/Dialog.tsx';
import { Callout, Note, Section } from '../../kit/text.tsx';
import { useLoaded } from '../../kit/useLoaded.ts';
import { withAnalysisWorker } from '../../state/analysisClient.ts';
import { BROWSER_LIMIT, CHAT_LIMIT } from '../../share/linkLimits.ts';
import { urlOf } from '../../share/address.ts';
import { CopyField } from '../../share/CopyField.tsx';
import { downloadScenario } from '../../share/scenarioFile.ts';
import { closeGallery, showGallery } from '../../state/lessonGallery.ts';
import { plural } from '../../wording/amounts.ts';
import { courseKey, keepProgress, useProgress } from '../progress.ts';
import { Solved } from '../Solved.tsx';
import styles from './course.module.css';
import { newName } from './CourseForm.tsx';
import { forgetCourse, ownVersion } from './storedCourses.ts';
import { aboutLesson, progressIn, startCourseLesson } from './taking.ts';

function HandOut({ course }: { course: Course }) {
  const { value, error } = useLoaded(useCallback(() => withAnalysisWorker((api) => api.writeCourse(course)), [course]));
  const url = value ? urlOf({ subject: value.fragment, embed: false }) : null;
  const length = url?.length ?? 0;
  if (error) return <Callout tone="bad">No link could be made: {error.message}</Callout>;
  return (
    <>
      {length <= BROWSER_LIMIT && <CopyField label="Course link" value={url} />}
      {length > CHAT_LIMIT && (
        <Callout tone="warn">
          {length > BROWSER_LIMIT
            ? 'This course is too large for a link. Hand out the file.'
            : `At ${plural(length, 'character')}, chat tools may cut this link off. The file is safer.`}
        </Callout>
      )}
      <div className={styles.row}>
        <Note>Either holds the whole course, and nobody’s progress. Nothing is sent to a server.</Note>
        <Button small icon={Download} onClick={() => value && downloadScenario(value.text, course.title)}>
          Download the file
        </Button>
      </div>
    </>
  );
}

function InThisBrowser({ course }: { course: Course }) {
  const [asked, setAsked] = useState(false);
  const prefix = courseKey(course.name, '');
  const begun = useProgress(({ solvedInCourses }) => solvedInCourses.some((key) => key.startsWith(prefix)));
  const startAgain = () =>
    keepProgress(({ solvedInCourses }) => ({
      solvedInCourses: solvedInCourses.filter((key) => !key.startsWith(prefix)),
    }));
  const forget = () =>
    void forgetCourse(course)
      .catch(() => {})
      .then(() => showGallery());
  return (
    <div className={styles.buttons}>
      <Button small disabled={!begun} onClick={startAgain}>
        Clear my progress
      </Button>
      <Button small onClick={() => setAsked(!asked)}>
        {asked ? 'Keep it' : 'Remove from this browser'}
      </Button>
      {asked && (
        <Button small variant="danger" onClick={forget}>
          Remove for good
        </Button>
      )}
    </div>
  );
}

/** An edited course keeps its name, and so its learners’ progress, unless it would overwrite another version made here. */
async function editCourse(course: Course): Promise<void> {
  const clashes = (await ownVersion(course)) === 'other';
  showGallery({ page: 'courseForm', course: clashes ? { ...course, name: newName('course') } : course });
}

export function CoursePage({ course, link, handOut }: { course: Course; link?: string; handOut?: boolean }) {
  const { playable, unsolved, words } = progressIn(course, useProgress());
  const [next] = unsolved;
  return (
    <Dialog
      title={course.title}
      description={`A course · ${words}`}
      onClose={closeGallery}
      footer={
        <>
          <Button variant="quiet" icon={ArrowLeft} className={styles.back} onClick={() => showGallery()}>
            All lessons
          </Button>
          <Button icon={PenLine} onClick={() => void editCourse(course)}>
            Edit
          </Button>
          {next && (
            <Button variant="primary" autoFocus onClick={() => startCourseLesson({ course, link }, next)}>
              {unsolved.length === playable.length ? 'Start' : 'Continue'} <ArrowRight aria-hidden />
            </Button>
          )}
        </>
      }
    >
      {course.notes && <p className={styles.notes}>{course.notes}</p>}
      {!next && playable.length > 0 && <Callout tone="good">You have finished this course.</Callout>}
      <ol className={styles.lessons} aria-label="Lessons of the course">
        {course.lessons.map((lesson) => {
          const about = aboutLesson(lesson);
          return (
            <li key={lesson.name}>
              <button type="button" disabled={!about} onClick={() => startCourseLesson({ course, link }, lesson)}>
                <b>
                  {about?.title ?? lesson.name} {about && !unsolved.includes(lesson) && <Solved />}
                </b>
                <small>{about?.notes ?? 'This version of Skewlab does not have this lesson.'}</small>
              </button>
            </li>
          );
        })}
      </ol>
      <div>
        <Section folded={!handOut} title="Hand it out">
          <HandOut course={course} />
        </Section>
        <Section folded title="In this browser">
          <InThisBrowser course={course} />
        </Section>
      </div>
    </Dialog>
  );
}

import { ArrowDown, ArrowUp, PenLine, Plus, X } from 'lucide-react';
import { useId, useState } from 'react';
import { MOST_COURSE_LESSONS, type Course, type CourseLesson } from '../../../core/kube/course.ts';
import { LIMITS } from '../../../core/kube/limits.ts';
import { Button, IconButton } from '../../kit/Button.tsx';
import { Dialog } from '../../kit/Dialog.tsx';
import { Field, Input, Select, TextArea } from '../../kit/fields.tsx';
import { FileButton } from '../../kit/FileButton.tsx';
import { Alert, Note, Section } from '../../kit/text.tsx';
import { withAnalysisWorker } from '../../state/analysisClient.ts';
import { newSaveId } from '../../share/saves.ts';
import { closeGallery, showGallery } from '../../state/lessonGallery.ts';
import { boardAsLesson, LessonForm, type LessonSource } from '../authoring/LessonForm.tsx';
import { LESSONS, TRACK_TITLES } from '../catalogue.ts';
import styles from './course.module.css';
import { storeCourse } from './storedCourses.ts';
import { aboutLesson } from './taking.ts';

export const newName = (noun: string): string => `${noun}-${newSaveId()}`;

const titleOf = (lesson: CourseLesson) => aboutLesson(lesson)?.title ?? lesson.name;

interface OrderProps {
  lessons: readonly CourseLesson[];
  onChange: (lessons: readonly CourseLesson[]) => void;
  onEdit: (name: string, text: string) => void;
}

function Order({ lessons, onChange, onEdit }: OrderProps) {
  const [removed, setRemoved] = useState<{ lesson: CourseLesson; index: number } | null>(null);
  const move = (lesson: CourseLesson, from: number, to: number) =>
    lessons[to] && onChange(lessons.toSpliced(from, 1).toSpliced(to, 0, lesson));
  function remove(lesson: CourseLesson, index: number) {
    setRemoved(lesson.own ? { lesson, index } : null);
    onChange(lessons.toSpliced(index, 1));
  }
  function putBack({ lesson, index }: NonNullable<typeof removed>) {
    setRemoved(null);
    onChange(lessons.toSpliced(index, 0, lesson));
  }
  return (
    <>
      <ol className={styles.lessons} aria-label="Lessons of the course">
        {lessons.map((lesson, index) => {
          const [{ name, own }, title] = [lesson, titleOf(lesson)];
          return (
            <li key={name}>
              <b>{title}</b>
              {own && <IconButton icon={PenLine} label={`Edit ${title}`} onClick={() => onEdit(name, own.text)} />}
              {/* Not `disabled`, which would drop the focus at either end. */}
              <IconButton
                icon={ArrowUp}
                label={`Move ${title} up`}
                aria-disabled={index === 0}
                onClick={() => move(lesson, index, index - 1)}
              />
              <IconButton
                icon={ArrowDown}
                label={`Move ${title} down`}
                aria-disabled={index === lessons.length - 1}
                onClick={() => move(lesson, index, index + 1)}
              />
              <IconButton icon={X} label={`Remove ${title}`} onClick={() => remove(lesson, index)} />
            </li>
          );
        })}
      </ol>
      {removed && (
        <div className={styles.row} role="status">
          <Note>{`“${titleOf(removed.lesson)}” is removed.`}</Note>
          <Button small onClick={() => putBack(removed)}>
            Put it back
          </Button>
        </div>
      )}
    </>
  );
}

/** Each change is stored at once, since its teacher leaves it to set up the next board. */
export function CourseForm({ course: start }: { course: Course }) {
  const id = useId();
  const [course, setCourse] = useState(start);
  const [writing, setWriting] = useState<{ name: string; source: LessonSource } | null>(null);
  const [chosen, setChosen] = useState('');
  const [refusal, setRefusal] = useState<string | null>(null);
  const { title, notes, lessons } = course;
  const offered = LESSONS.filter(({ name }) => !lessons.some((lesson) => lesson.name === name));
  const builtIn = offered.find(({ name }) => name === chosen) ?? offered[0];

  function change(changes: Partial<Course>) {
    const next = { ...course, ...changes };
    setCourse(next);
    setRefusal(null);
    storeCourse(next, true).catch(() =>
      setRefusal('This browser cannot store the course. Finish it now, and keep its link or its file.'),
    );
  }

  async function keepOwn(name: string, text: string) {
    const lesson = await withAnalysisWorker((api) => api.ownLesson(name, text));
    const index = lessons.findIndex((each) => each.name === name);
    change({ lessons: index < 0 ? [...lessons, lesson] : lessons.with(index, lesson) });
    setWriting(null);
  }

  async function addFile(file: File) {
    if (file.size > LIMITS.linkSize) throw new Error(`It is over the limit of ${LIMITS.linkSize / 2 ** 20} MB.`);
    setWriting({ name: newName('lesson'), source: { text: await file.text(), at: 0 } });
  }

  if (writing)
    return (
      <LessonForm
        source={writing.source}
        onSave={(text) => keepOwn(writing.name, text)}
        onClose={() => setWriting(null)}
      />
    );
  return (
    <Dialog
      title={start.title ? 'Edit the course' : 'Make a course'}
      description="Lessons in your order, handed out as one link or file. It is kept in this browser as you go."
      onClose={closeGallery}
      footer={
        <>
          {refusal && <Alert>{refusal}</Alert>}
          <Button variant="primary" type="submit" form={id}>
            Done
          </Button>
        </>
      }
    >
      <form
        id={id}
        className={styles.form}
        onSubmit={(event) => {
          event.preventDefault();
          if (!title.trim()) setRefusal('Give the course a title.');
          else if (lessons.length === 0) setRefusal('Add at least one lesson.');
          else if (lessons.length > MOST_COURSE_LESSONS) setRefusal(`The limit is ${MOST_COURSE_LESSONS} lessons.`);
          else showGallery({ page: 'course', course, handOut: true });
        }}
      >
        <Field label="Title">
          <Input spellCheck value={title} onChange={({ target }) => change({ title: target.value })} />
        </Field>
        <Field label="Notes" hint="Plain text, which learners read first.">
          <TextArea spellCheck rows={3} value={notes} onChange={({ target }) => change({ notes: target.value })} />
        </Field>
      </form>
      <Section title="Lessons">
        <Order
          lessons={lessons}
          onChange={(next) => change({ lessons: next })}
          onEdit={(name, text) => setWriting({ name, source: { text, at: 0 } })}
        />
        {builtIn && (
          <div className={styles.add}>
            <Select
              aria-label="A built-in lesson"
              value={builtIn.name}
              options={offered.map((each) => ({
                value: each.name,
                label: `${each.track && TRACK_TITLES[each.track]}: ${each.title}`,
              }))}
              onChange={setChosen}
            />
            <Button
              icon={Plus}
              onClick={() => {
                change({ lessons: [...lessons, { name: builtIn.name }] });
                setChosen(offered[offered.indexOf(builtIn) + 1]?.name ?? '');
              }}
            >
              Add
            </Button>
          </div>
        )}
        <div className={styles.buttons}>
          <Button icon={PenLine} onClick={() => setWriting({ name: newName('lesson'), source: boardAsLesson() })}>
            Add your own, from the board
          </Button>
          <FileButton
            onFile={(file) =>
              void addFile(file).catch((error: Error) => setRefusal(`${file.name} was not added. ${error.message}`))
            }
          >
            From a file…
          </FileButton>
        </div>
        {lessons.some(({ own }) => own) && (
          <Note>
            Your own lessons travel as their links would: without Secrets or values that a run never reads, but with
            their names, labels, images and comments.
          </Note>
        )}
      </Section>
    </Dialog>
  );
}

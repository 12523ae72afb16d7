import { isCourseText, type Course, type CourseLesson } from '../../../core/kube/course.ts';
import { LIMITS } from '../../../core/kube/limits.ts';
import { fetchLesson } from '../../gallery/files.ts';
import { withAnalysisWorker } from '../../state/analysisClient.ts';
import { isEmbedded } from '../../share/address.ts';
import { openOnArrival, type CoursePlace, type Origin } from '../../state/document.ts';
import { closeGallery, showGallery, type GalleryPage } from '../../state/lessonGallery.ts';
import { notify } from '../../state/notices.ts';
import { callWorker } from '../../state/workerClient.ts';
import { LESSONS } from '../catalogue.ts';
import { courseKey, useProgress } from '../progress.ts';
import { receiveCourse } from './storedCourses.ts';

/** Undefined for a built-in lesson that this version lacks. */
export const aboutLesson = ({ name, own }: CourseLesson): { title: string; notes: string } | undefined =>
  own ?? LESSONS.find((lesson) => lesson.name === name);

export function progressIn(course: Course, { solvedInCourses } = useProgress.getState()) {
  const playable = course.lessons.filter(aboutLesson);
  const unsolved = playable.filter(({ name }) => !solvedInCourses.includes(courseKey(course.name, name)));
  return { playable, unsolved, words: `${playable.length - unsolved.length} of ${playable.length} solved` };
}

async function originOf({ course, link }: Omit<CoursePlace, 'lesson'>, { name, own }: CourseLesson): Promise<Origin> {
  return {
    work: {
      text: own?.text ?? (await fetchLesson(name)).work.text,
      pinned: null,
      course: { course, link, lesson: name },
    },
    builtIn: !own,
    subject: link ?? (own ? undefined : `lesson=${name}`),
  };
}

export function startCourseLesson(place: Omit<CoursePlace, 'lesson'>, lesson: CourseLesson): void {
  closeGallery();
  openOnArrival(originOf(place, lesson), 0).catch((error: Error) => notify(error.message, { tone: 'bad' }));
}

const readCourse = (text: string) => withAnalysisWorker((api) => api.readCourse(text));

/** What `#course=DATA` opens: the course's page, over the lesson that its learner has come to. */
export async function openCourseLink(data: string, link: string): Promise<Origin> {
  const decoded = await callWorker(async (api) => api.readLink(`v1=${data}`));
  if (!decoded.ok) throw new Error(decoded.message);
  const course = await readCourse(decoded.text).catch((error: Error) => {
    throw new Error(`This link’s course was not opened. ${error.message}`);
  });
  const { playable, unsolved } = progressIn(course);
  const lesson = unsolved[0] ?? playable[0];
  if (!lesson) throw new Error('This version of Skewlab has none of this course’s lessons. Reload to update it.');
  const origin = await originOf({ course, link }, lesson);
  if (isEmbedded()) return origin;
  await receiveCourse(course);
  showGallery({ page: 'course', course, link });
  return origin;
}

export async function readCourseFile(file: File): Promise<GalleryPage> {
  if (file.size > LIMITS.inputSize) throw new Error(`It is over the limit of ${LIMITS.inputSize / 2 ** 20} MB.`);
  const text = await file.text();
  if (!isCourseText(text)) throw new Error('It is not a course. A scenario or a single lesson opens with Import.');
  const course = await readCourse(text);
  await receiveCourse(course);
  return { page: 'course', course };
}

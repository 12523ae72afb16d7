import { ArrowRight, ExternalLink, Lightbulb, RotateCcw } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Lesson } from '../../core/kube/lesson.ts';
import { Button } from '../kit/Button.tsx';
import { Callout, Code, Note, Verdict } from '../kit/text.tsx';
import { withAnalysisWorker } from '../questions/analysisClient.ts';
import { useAnalysis } from '../questions/useAnalysis.ts';
import { setText } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { seek } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { listOf } from '../wording/amounts.ts';
import { LESSONS, startLesson } from './catalogue.ts';
import styles from './lessons.module.css';
import { LessonText } from './LessonText.tsx';
import { keepProgress, showGallery, useProgress } from './progress.ts';
import { useLessonStage } from './stage.ts';

function Takeaway({ name, takeaway: { say, yaml, docs } }: { name: string; takeaway: Lesson['takeaway'] }) {
  const place = LESSONS.findIndex((lesson) => lesson.name === name);
  const next = place < 0 ? undefined : LESSONS[place + 1];
  return (
    <>
      <Callout tone="good">
        <b>Solved.</b> <LessonText>{say}</LessonText>
      </Callout>
      {yaml && <Code>{yaml.trimEnd()}</Code>}
      <div className={styles.buttons}>
        {next ? (
          <Button variant="primary" title={next.title} onClick={() => startLesson(next.name)}>
            Next lesson <ArrowRight aria-hidden />
          </Button>
        ) : (
          <Button variant="primary" onClick={() => showGallery(true)}>
            All lessons
          </Button>
        )}
        {docs && (
          <a href={docs} title={docs} target="_blank" rel="noreferrer">
            Read the documentation <ExternalLink aria-hidden size="1em" />
          </a>
        )}
      </div>
    </>
  );
}

/** The learner fixes it with the ordinary controls, and each change is judged as it is made. */
export function Goal({
  name,
  lesson: { goal, hints, solutions, takeaway },
  original,
}: {
  name: string;
  lesson: Lesson;
  original: string;
}) {
  const analysis = useAnalysis('lessonGoal', {});
  const fresh = analysis.status === 'done' ? analysis.result : null;
  // The last verdict stays up while the next is worked out, so that the list does not flicker.
  const [verdict, setVerdict] = useState(fresh);
  if (fresh && fresh !== verdict) setVerdict(fresh);
  const [hintsShown, setHintsShown] = useState(0);
  const [solutionShown, setSolutionShown] = useState(false);
  const untouched = useRun(({ goodText }) => goodText === original);
  const [solution] = solutions;
  const met = verdict?.met ?? false;

  useEffect(() => {
    seek(goal.by);
    useLessonStage.setState({ fixing: true });
    return () => useLessonStage.setState({ fixing: false });
  }, [goal.by]);

  useEffect(() => {
    if (met) keepProgress({ solved: [...new Set([...useProgress.getState().solved, name])] });
  }, [met, name]);

  const startOver = (text: string, solved: boolean) => {
    setText(text);
    setSolutionShown(solved);
    seek(goal.by);
  };
  const solve = () =>
    solution &&
    withAnalysisWorker((api) => api.solvedText(original, solution)).then(
      (text) => startOver(text, true),
      (error: Error) => notify(error.message, { tone: 'bad' }),
    );

  return (
    <>
      <p className={styles.say}>
        <b>Your turn.</b> <LessonText>{goal.say}</LessonText>
      </p>
      <div role="status" className={styles.outcome}>
        <ul className={styles.parts} aria-label="Goal">
          {verdict?.parts.map(({ text, met: ok, detail }) => (
            <li key={text}>
              <Verdict ok={ok} />{' '}
              <span>
                {text}
                {detail && <small> ({detail})</small>}
              </span>
            </li>
          ))}
        </ul>
        {verdict && verdict.missing.length > 0 && (
          <Callout tone="warn">That only hides the problem. Keep {listOf(verdict.missing)}.</Callout>
        )}
        {analysis.status === 'stopped' && <Callout tone="bad">{analysis.message}</Callout>}
        {solutionShown && solution && (
          <Note>
            <LessonText>{solution.say}</LessonText>
          </Note>
        )}
        {met ? (
          <Takeaway name={name} takeaway={takeaway} />
        ) : (
          hints.slice(0, hintsShown).map((hint) => (
            <Callout key={hint} tone="accent">
              <LessonText>{hint}</LessonText>
            </Callout>
          ))
        )}
      </div>
      <div className={styles.buttons}>
        {!met && hintsShown < hints.length && (
          <Button small icon={Lightbulb} onClick={() => setHintsShown(hintsShown + 1)}>
            {hintsShown === 0 ? 'Hint' : 'Another hint'}
          </Button>
        )}
        {!met && solution && (
          <Button small onClick={() => void solve()}>
            Show a solution
          </Button>
        )}
        <Button small icon={RotateCcw} disabled={untouched} onClick={() => startOver(original, false)}>
          Reset
        </Button>
      </div>
    </>
  );
}

import { Check, PenLine } from 'lucide-react';
import { TRACKS } from '../../core/kube/lesson.ts';
import { formatDuration } from '../../core/kube/time.ts';
import { Shelf } from '../gallery/Shelf.tsx';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Badge } from '../kit/text.tsx';
import { edit } from '../state/edits.ts';
import { notify } from '../state/notices.ts';
import { usePlayback } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { LESSONS, startLesson, TRACK_TITLES } from './catalogue.ts';
import { showGallery, useProgress } from './progress.ts';

/** Gives the board a lesson's skeleton, for its author to fill in. */
async function makeLessonOfBoard(): Promise<void> {
  const [at, end] = [usePlayback.getState().time, useRun.getState().scenario?.settings.duration ?? 0].map(
    formatDuration,
  );
  const predict = { choices: ['Yes', 'No'], answer: 'No', watch: end, because: 'Say why.' };
  const value = {
    panels: ['why', 'domains'],
    steps: [
      { at, say: 'Say what to look at.' },
      { say: 'Will every pod be running at the end?', predict },
    ],
    goal: { say: 'Leave nothing Pending.', by: end, expectations: [{ pendingAtMost: 0 }] },
    hints: ['Give a nudge.'],
    takeaway: { say: 'Say what to remember.' },
  };
  showGallery(false);
  if (!(await edit({ type: 'patch', ref: 'Scenario', changes: [{ path: ['spec', 'lesson'], value }] }))) return;
  useView.setState({ editorOpen: true });
  notify('The board is now a lesson. Write its steps and goal under “lesson” in the YAML, and Share sends it.');
}

export default function Gallery() {
  const solved = useProgress((progress) => progress.solved);
  const canAuthor = useRun(({ scenario }) => scenario !== null && scenario.lesson === null);
  const count = LESSONS.filter(({ name }) => solved.includes(name)).length;
  return (
    <Dialog
      title="Lessons"
      size="full"
      onClose={() => showGallery(false)}
      description={`Predict, watch, then fix it. Each takes a few minutes. ${count} of ${LESSONS.length} solved.`}
      footer={
        canAuthor && (
          <Button icon={PenLine} onClick={() => void makeLessonOfBoard()}>
            Make a lesson of the current board
          </Button>
        )
      }
    >
      {TRACKS.map((track) => (
        <Shelf
          key={track}
          title={TRACK_TITLES[track]}
          entries={LESSONS.filter((lesson) => lesson.track === track)}
          onOpen={({ name }) => startLesson(name)}
          badge={({ name }) =>
            solved.includes(name) && (
              <Badge tone="good">
                <Check aria-hidden /> Solved
              </Badge>
            )
          }
        />
      ))}
    </Dialog>
  );
}

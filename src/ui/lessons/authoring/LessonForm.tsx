import { useCallback, useId, useState } from 'react';
import type { LessonDraft } from '../../../core/analysis/lessons/draft.ts';
import type { Millis } from '../../../core/kube/time.ts';
import { listAt, textAt, withValue, type Written } from '../../../core/kube/written.ts';
import { ListOf } from '../../forms/controls/collections.tsx';
import { Draft, useField } from '../../forms/controls/draft.tsx';
import { FormTabs } from '../../forms/controls/FormTabs.tsx';
import { ProseField, TextField } from '../../forms/controls/scalars.tsx';
import styles from '../../forms/forms.module.css';
import { Button } from '../../kit/Button.tsx';
import { Dialog } from '../../kit/Dialog.tsx';
import { Alert, Callout, Note } from '../../kit/text.tsx';
import { useLoaded } from '../../kit/useLoaded.ts';
import { withAnalysisWorker } from '../../state/analysisClient.ts';
import { useDocument } from '../../state/document.ts';
import { usePlayback } from '../../state/playback.ts';
import { plural } from '../../wording/amounts.ts';
import { GoalFields, LinesField, StepFields } from './lessonFields.tsx';

export interface LessonSource {
  /** A lesson as it starts, or a board that is to become one. */
  readonly text: string;
  /** Where a new lesson begins. */
  readonly at: Millis;
  /** Its author's own fix, which can become the solution. */
  readonly attempt?: string | null;
}

export function boardAsLesson(): LessonSource {
  const { text, lesson } = useDocument.getState().work;
  return { text, at: usePlayback.getState().time, attempt: lesson?.attempt };
}

interface LessonFormProps {
  source: LessonSource;
  onSave: (text: string) => Promise<void> | void;
  onClose: () => void;
}

/** A wall of faults would push the form out of sight. */
const FAULTS_SHOWN = 3;
/** A stray Escape must not cost a page of writing. */
const UNSAVED = 'Your changes are not saved yet. Cancel discards them.';

function Solution({ changes }: { changes: readonly Written[] }) {
  const [solutions, set] = useField(['lesson', 'solutions']);
  const first = { say: textAt(solutions, [0, 'say']) || 'One way to fix it.', changes };
  const size = listAt(solutions, [0, 'changes']).length;
  return (
    <>
      {size > 0 && (
        <ProseField
          at={['lesson', 'solutions', 0, 'say']}
          label="The solution"
          hint={`It makes ${plural(size, 'change')}.`}
          rows={2}
        />
      )}
      {changes.length > 0 ? (
        <Button onClick={() => set(withValue(solutions ?? [], [0], first))}>
          Take my fix on the board as the solution
        </Button>
      ) : (
        size === 0 && <Note>To offer a solution, solve the lesson on the board, and open this form again.</Note>
      )}
    </>
  );
}

function Form({
  source,
  start,
  changes,
  onSave,
  onClose,
}: LessonFormProps & { start: LessonDraft; changes: Written[] }) {
  const id = useId();
  const [draft, setDraft] = useState(start.written);
  const [checked, setChecked] = useState<{ draft: Written; faults: readonly string[]; text?: string }>();
  const [busy, setBusy] = useState(false);
  const { faults = [], text: faulty } = checked?.draft === draft ? checked : {};
  const { workloads } = start;

  /** A lesson that does not do what it says is saved only once its author has been told. */
  async function save() {
    if (faulty) return onSave(faulty);
    const { text, errors } = await withAnalysisWorker((api) => api.withLessonDraft(source.text, draft));
    if (errors.length > 0) return setChecked({ draft, faults: errors });
    const found = await withAnalysisWorker((api) => api.lessonFaults(text));
    if (found.length > 0) setChecked({ draft, faults: found, text });
    else await onSave(text);
  }

  const steps = (
    <>
      <TextField at="title" label="Title" />
      <ProseField at="notes" label="Notes" hint="A line for the list, which gives no answer away." rows={2} />
      <ListOf at={['lesson', 'steps']} label="Steps" hint="Backticks mark code." noun="step" blank={{}} boxed>
        <StepFields workloads={workloads} />
      </ListOf>
    </>
  );
  const help = (
    <>
      <LinesField at={['lesson', 'hints']} label="Hints" hint="One to a line. They are shown one at a time." />
      <Solution changes={changes} />
      <ProseField at={['lesson', 'takeaway', 'say']} label="What to remember" rows={2} />
      <TextField at={['lesson', 'takeaway', 'docs']} label="Further reading" fallback="https://" />
    </>
  );
  return (
    <Dialog
      title="Write the lesson"
      description="Saving plays it through, and tells you where it does not do what it says."
      onClose={() => (draft === start.written ? onClose() : setChecked({ draft, faults: [UNSAVED] }))}
      footer={
        <>
          {faults.length > 0 && (
            <Alert tone={faulty ? 'warn' : 'bad'}>
              {faults.slice(0, FAULTS_SHOWN).map((fault, index) => (
                <p key={index}>{fault}</p>
              ))}
              {faults.length > FAULTS_SHOWN && <p>And {faults.length - FAULTS_SHOWN} more.</p>}
            </Alert>
          )}
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" form={id} aria-disabled={busy}>
            {busy ? 'Checking…' : faulty ? 'Save anyway' : 'Save'}
          </Button>
        </>
      }
    >
      <form
        id={id}
        className={styles.tabbed}
        onSubmit={(event) => {
          event.preventDefault();
          if (busy) return;
          setBusy(true);
          void save()
            .catch((error: Error) => setChecked({ draft, faults: [error.message] }))
            .finally(() => setBusy(false));
        }}
      >
        <Draft value={draft} onChange={setDraft}>
          <FormTabs
            tabs={[
              { value: 'steps', label: 'Steps', content: steps },
              { value: 'goal', label: 'Goal', content: <GoalFields workloads={workloads} /> },
              { value: 'help', label: 'Hints and solution', content: help },
            ]}
          />
        </Draft>
      </form>
    </Dialog>
  );
}

/** Edits the lesson in a text, which need not be the one on the board. */
export function LessonForm(props: LessonFormProps) {
  const { text, at, attempt } = props.source;
  const { value, error } = useLoaded(
    useCallback(
      () =>
        withAnalysisWorker(async (api) => ({
          start: await api.lessonDraft(text, at),
          changes: attempt ? await api.changesBetween(text, attempt).catch(() => []) : [],
        })),
      [text, at, attempt],
    ),
  );
  if (value) return <Form {...props} {...value} />;
  return (
    <Dialog title="Write the lesson" onClose={props.onClose}>
      <div role="status">
        {error ? <Callout tone="bad">No lesson can be made of this. {error.message}</Callout> : 'Playing the board…'}
      </div>
    </Dialog>
  );
}

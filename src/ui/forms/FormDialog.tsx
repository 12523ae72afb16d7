import { Trash2 } from 'lucide-react';
import { useId, useState, type ReactNode } from 'react';
import { parseRef, type Ref } from '../../core/kube/meta.ts';
import { formatClock, formatDuration } from '../../core/kube/time.ts';
import type { Written } from '../../core/kube/written.ts';
import type { Definition } from '../../core/scenario/edits/definitions.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Alert } from '../kit/text.tsx';
import { tryEdit } from '../state/edits.ts';
import { usePlayback } from '../state/playback.ts';
import styles from './forms.module.css';
import { closeForm } from './openForm.ts';

export interface FormAction {
  readonly label: string;
  /** It may throw an Error, whose message is shown. */
  readonly edits: () => readonly Edit[] | Promise<readonly Edit[]>;
  readonly onDone?: () => void;
}

export const replacing = (ref: Ref, object: Written): Edit => ({
  type: 'patch',
  ref,
  changes: [{ path: [], value: object }],
});

export const applyingNow = (object: Written): Edit => ({
  type: 'addEvent',
  event: { at: formatDuration(usePlayback.getState().time), apply: object },
});

export const clockNow = (): string => formatClock(usePlayback.getState().time);

/** From when a change to this definition holds. */
export const holdsFrom = ({ event }: Pick<Definition, 'event'>): string =>
  event
    ? `Saving changes the version that is applied at ${formatClock(event.at)}.`
    : 'Saving changes it from the start of the run.';

/** The buttons of a form that adds an object when `ref` is null, and else saves or removes it. */
export const addOrSave = (ref: Ref | null, edits: FormAction['edits']): Pick<FormDialogProps, 'submit' | 'remove'> => ({
  submit: { label: ref === null ? 'Add' : 'Save', edits },
  remove: ref !== null && { type: 'remove', ref },
});

interface FormDialogProps {
  title: string;
  description?: string;
  /** What Enter does. */
  submit: FormAction;
  other?: FormAction | false;
  remove?: Edit | (() => Edit) | false;
  /** Keeps one size, for a form whose tabs differ in length. */
  tabbed?: boolean;
  children: ReactNode;
}

/** Each action is one undo step. A refused one leaves the form open, with the reason. */
export function FormDialog({ title, description, submit, other, remove, tabbed, children }: FormDialogProps) {
  const id = useId();
  const [refusal, setRefusal] = useState<string | null>(null);
  const [busy, setBusy] = useState(false);

  async function run({ edits, onDone }: Omit<FormAction, 'label'>) {
    if (busy) return;
    setBusy(true);
    const refused = await tryEdit(async () => ({ type: 'batch', edits: await edits() }));
    setBusy(false);
    if (refused) return setRefusal(refused.message);
    closeForm();
    onDone?.();
  }

  const footer = (
    <>
      {refusal && <Alert>{refusal}</Alert>}
      {remove && (
        <Button
          variant="danger"
          icon={Trash2}
          className={styles.remove}
          onClick={() => void run({ edits: () => [typeof remove === 'function' ? remove() : remove] })}
        >
          {'ref' in remove ? `Remove ${parseRef(remove.ref).kind}` : 'Remove'}
        </Button>
      )}
      <Button onClick={closeForm}>Cancel</Button>
      {other && <Button onClick={() => void run(other)}>{other.label}</Button>}
      <Button variant="primary" type="submit" form={id}>
        {submit.label}
      </Button>
    </>
  );
  return (
    <Dialog title={title} description={description} footer={footer} onClose={closeForm}>
      <form
        id={id}
        className={tabbed ? styles.tabbed : styles.stack}
        onSubmit={(event) => {
          event.preventDefault();
          void run(submit);
        }}
      >
        {children}
      </form>
    </Dialog>
  );
}

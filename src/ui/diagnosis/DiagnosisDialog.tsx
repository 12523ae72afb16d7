import type { ClipboardEvent } from 'react';
import type { DescribedBoard, Diagnosis } from '../../core/diagnosis/types.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Input, Select } from '../kit/fields.tsx';
import { Callout, Section, withCode } from '../kit/text.tsx';
import { openDocument, undo, useDocument } from '../state/document.ts';
import { whenCurrent } from '../state/engine.ts';
import { noticeOfChange } from '../state/notices.ts';
import { select } from '../state/view.ts';
import { Causes } from './Causes.tsx';
import styles from './diagnosis.module.css';
import { Evidence } from './Evidence.tsx';

interface DiagnosisDialogProps {
  /** Both are undefined while it is being made. */
  diagnosis: Diagnosis | undefined;
  error: Error | undefined;
  onPod: (pod: string) => void;
  onPaste: (text: string) => void;
  onRestart: () => void;
  onClose: () => void;
}

async function openBoard({ scenario, pod }: DescribedBoard): Promise<void> {
  openDocument(scenario, 0);
  const notify = noticeOfChange();
  await whenCurrent();
  if (useDocument.getState().text !== scenario) return;
  if (pod) select(`Pod/${pod}`);
  notify('This is what describe shows. It has no affinity rules and no volumes.', {
    action: { label: 'Undo', run: undo },
  });
}

function Findings({ diagnosis, onPod }: { diagnosis: Diagnosis; onPod: (pod: string) => void }) {
  const { summary, pod, otherPods, causes, notes, board } = diagnosis;
  return (
    <>
      <div className={styles.summary}>
        <p role="status">{summary}</p>
        {otherPods.length > 0 && (
          <Select
            aria-label="Pod to diagnose"
            value={pod ?? ''}
            options={[pod ?? '', ...otherPods].sort()}
            onChange={onPod}
          />
        )}
      </div>
      <div className={styles.columns}>
        <div>
          <Evidence diagnosis={diagnosis} />
        </div>
        <div>
          {causes.length > 0 && <Causes causes={causes} />}
          {notes.map((note) => (
            <Callout key={note} tone="accent">
              {withCode(note)}
            </Callout>
          ))}
          {board && (
            <Section title="What the board lacks">
              <ul className={styles.list}>
                {board.notShown.map((gap) => (
                  <li key={gap}>{gap}</li>
                ))}
              </ul>
            </Section>
          )}
        </div>
      </div>
    </>
  );
}

export default function DiagnosisDialog({
  diagnosis,
  error,
  onPod,
  onPaste,
  onRestart,
  onClose,
}: DiagnosisDialogProps) {
  const board = diagnosis?.board;
  // A phone pastes only into a field.
  const takePaste = (event: ClipboardEvent) => {
    event.preventDefault();
    onPaste(event.clipboardData.getData('text/plain'));
  };
  // No footer at first: the dialog would focus its field on opening, and raise a phone's keyboard.
  const footer = (diagnosis ?? error) && (
    <>
      <Input
        className={styles.more}
        aria-label="Paste more"
        placeholder="Paste more here"
        value=""
        onChange={({ target }) => target.value.length > 1 && onPaste(target.value)}
        onPaste={takePaste}
      />
      <Button onClick={onRestart}>Start again</Button>
      {board && (
        <Button
          variant="primary"
          onClick={() => {
            onClose();
            void openBoard(board);
          }}
        >
          Open as a board
        </Button>
      )}
    </>
  );
  return (
    <Dialog title="Diagnosis" description="Nothing leaves your browser." size="full" footer={footer} onClose={onClose}>
      {error && <Callout tone="bad">{error.message}</Callout>}
      {diagnosis ? <Findings diagnosis={diagnosis} onPod={onPod} /> : !error && <p role="status">Reading…</p>}
    </Dialog>
  );
}

import { useEffect, useRef, useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { percent, plural } from '../wording/amounts.ts';
import styles from './import.module.css';
import { NOT_STARTED, startImport, type ImportJob, type JobState } from './importJob.ts';
import { closeImport, openImport, pastedSource, type ImportSource } from './importRequest.ts';
import { Problems } from './Problems.tsx';
import { Questions } from './Questions.tsx';
import { Sources } from './Sources.tsx';
import { Headline, Summary } from './Summary.tsx';

/** A text field takes seconds to lay out more than this. */
const EDITABLE_CHARACTERS = 300_000;

function useImportJob(source: ImportSource | null) {
  const job = useRef<ImportJob>(null);
  const [shown, setShown] = useState({ source, state: NOT_STARTED });
  useEffect(() => {
    if (!source) return;
    const show = (change: Partial<JobState>) =>
      setShown((last) => ({ source, state: { ...(last.source === source ? last.state : NOT_STARTED), ...change } }));
    const started = (job.current = startImport(source, show));
    return started.end;
  }, [source]);
  return { job, state: shown.source === source ? shown.state : NOT_STARTED };
}

const nameOf = ({ files, pasted }: ImportSource) =>
  pasted !== undefined ? 'the pasted text' : files.length === 1 ? files[0]?.name : plural(files.length, 'file');

export default function ImportDialog({ source }: { source: ImportSource | null }) {
  const { job, state } = useImportJob(source);
  const { read, preview, errors, progress, choices, taking } = state;
  const [draft, setDraft] = useState({ source: null as ImportSource | null, text: '' });
  if (draft.source !== source) {
    const { pasted } = source ?? {};
    setDraft({ source, text: pasted !== undefined && pasted.length <= EDITABLE_CHARACTERS ? pasted : draft.text });
  }
  const [answersValid, setAnswersValid] = useState(true);

  const failed = errors.length > 0;
  const stage = !source || (failed && !read) ? 'choosing' : preview || failed ? 'reviewing' : 'reading';
  const empty = read?.loaded.length === 0;
  const back = <Button onClick={() => openImport()}>{stage === 'reading' ? 'Cancel' : 'Back'}</Button>;
  const footers = {
    choosing: (
      <Button variant="primary" disabled={!draft.text.trim()} onClick={() => openImport(pastedSource(draft.text))}>
        Read the text
      </Button>
    ),
    reading: back,
    reviewing: (
      <>
        {back}
        <Button
          key="take"
          variant="primary"
          autoFocus
          disabled={failed || empty || !answersValid || taking}
          onClick={() => job.current?.take()}
        >
          {taking ? 'Opening…' : choices.mode === 'add' ? 'Add to the scenario' : 'Replace the scenario'}
        </Button>
      </>
    ),
  };

  return (
    <Dialog
      title="Import"
      description="Manifests, or a dump of your cluster. Nothing leaves your browser."
      size="wide"
      footer={footers[stage]}
      onClose={closeImport}
    >
      {failed && <Problems errors={errors} />}
      {stage === 'choosing' && (
        <Sources text={draft.text} longest={EDITABLE_CHARACTERS} onText={(text) => setDraft({ source, text })} />
      )}
      {stage === 'reading' && source && (
        <div className={styles.reading}>
          <p role="status">Reading {nameOf(source)}…</p>
          <progress aria-label="Share read" value={progress} />
          <span>{percent(progress)}</span>
        </div>
      )}
      {stage === 'reviewing' && read && source && (
        <div className={styles.review}>
          <Headline name={nameOf(source) ?? ''} read={read} />
          {!empty && (
            <Questions
              preview={preview}
              choices={choices}
              onChoose={(change) => job.current?.choose(change)}
              onValidity={setAnswersValid}
            />
          )}
          <Summary read={read} warnings={preview?.warnings ?? []} />
        </div>
      )}
    </Dialog>
  );
}

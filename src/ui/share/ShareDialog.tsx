import { Download } from 'lucide-react';
import { useCallback, useState } from 'react';
import { formatClock } from '../../core/kube/time.ts';
import type { Link } from '../../core/scenario/link/link.ts';
import type { LeftOut } from '../../core/scenario/link/redact.ts';
import type { ScenarioInfo } from '../../worker/runApi.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Checkbox } from '../kit/fields.tsx';
import { FileButton } from '../kit/FileButton.tsx';
import { Alert, Callout, Code, Note, Section } from '../kit/text.tsx';
import { useDocument } from '../state/document.ts';
import { whenCurrent } from '../state/engine.ts';
import { showGallery } from '../state/lessonGallery.ts';
import { usePlayback } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { callWorker } from '../state/workerClient.ts';
import { listOf, plural } from '../wording/amounts.ts';
import { urlOf } from './address.ts';
import { CopyField } from './CopyField.tsx';
import { BROWSER_LIMIT, CHAT_LIMIT } from './linkLimits.ts';
import { openFile } from './openFile.ts';
import { RecentSaves } from './RecentSaves.tsx';
import { downloadScenario } from './scenarioFile.ts';
import styles from './share.module.css';
import { useLoaded } from '../kit/useLoaded.ts';

const PREVIEW_LIMIT = 20_000;

function leftOutSentence({ objects, lastApplied, values, comments }: LeftOut, neutral: boolean): string {
  const gone = [...objects].map(([kind, count]) => (count === 1 ? `1 ${kind}` : `${count} ${kind} objects`));
  if (lastApplied > 0) gone.push(plural(lastApplied, 'last-applied annotation'));
  if (comments > 0) gone.push(plural(comments, 'comment'));
  const sentences = [
    gone.length > 0 && `It leaves out ${listOf(gone)}.`,
    values > 0 && `It has placeholders for ${plural(values, 'value')} that a run never reads, such as arguments.`,
  ].filter(Boolean);
  if (sentences.length === 0) return 'Nothing is left out.';
  return `${sentences.join(' ')}${neutral ? '' : ' It runs just as the full text does.'}`;
}

function keptSentence(
  { commentsKept }: Link,
  { title, notes, lesson }: Partial<ScenarioInfo>,
  neutral: boolean,
): string {
  const kept = [
    ...(neutral ? [] : ['names', 'labels', 'images', title && 'the title', notes && 'the notes']),
    lesson && 'the lesson’s words',
    commentsKept > 0 && plural(commentsKept, 'comment'),
    'the settings that a run reads',
  ];
  return `These travel as they are written: ${listOf(kept.filter((part): part is string => !!part))}.`;
}

function Preview({ title, label, text }: { title: string; label: string; text: string | undefined }) {
  return (
    <Section folded title={title}>
      <div className={styles.preview} tabIndex={0} role="group" aria-label={label}>
        <Code>{text?.slice(0, PREVIEW_LIMIT)}</Code>
      </div>
      {text && text.length > PREVIEW_LIMIT && (
        <div className={styles.offer}>
          <Note>That is the start of {plural(text.length, 'character')}.</Note>
          <Button small icon={Download} onClick={() => downloadScenario(text, 'link')}>
            Download all of it
          </Button>
        </div>
      )}
    </Section>
  );
}

const embedCode = (url: string) =>
  `<iframe src="${url.replaceAll('&', '&amp;')}" title="Skewlab simulation" width="100%" height="600" style="border:0" loading="lazy"></iframe>`;

function LinkSection() {
  const [{ time, playing }] = useState(usePlayback.getState);
  const [paused, setPaused] = useState(!playing);
  const [neutral, setNeutral] = useState(false);
  const [dropComments, setDropComments] = useState(false);
  const [withPinned, setWithPinned] = useState(true);
  const [{ text, pinned, lesson }] = useState(() => useDocument.getState().work);
  const scenario = useRun((run) => run.scenario);
  const broken = useRun(({ errors }) => errors.length > 0) && !lesson?.atGoal;
  const { value: link, error } = useLoaded(
    useCallback(async () => {
      await whenCurrent();
      const options = { neutralNames: neutral, dropComments };
      return callWorker(async (api) => api.shareLink(text, withPinned ? pinned : null, options));
    }, [text, pinned, withPinned, neutral, dropComments]),
  );
  const failure = error ?? link?.error;
  const address = { subject: link?.fragment ?? null, pausedAt: paused ? time : undefined };
  const url = link?.fragment && !failure ? urlOf({ ...address, embed: false }) : null;
  const impossible = link && (link.fragment === null || link.fragment.length > BROWSER_LIMIT);
  return (
    <>
      {broken && !error && <Callout tone="warn">The YAML has errors, so the link holds its last good version.</Callout>}
      {lesson?.attempt && (
        <Callout>
          This shares the lesson as it starts, without your changes. To share your board, leave the lesson first.
        </Callout>
      )}
      {failure && <Callout tone="bad">No link could be made: {failure.message}</Callout>}
      {!impossible && !failure && <CopyField primary label="Link" value={url} />}
      {link && (impossible || (url && url.length > CHAT_LIMIT)) && (
        <Callout tone="warn">
          <div className={styles.offer}>
            {impossible
              ? 'This scenario is too large for a link.'
              : `At ${plural(url?.length ?? 0, 'character')}, chat tools may cut this link off.`}
            <Button small icon={Download} onClick={() => downloadScenario(link.text, neutral ? 'scenario' : undefined)}>
              Download it as a file
            </Button>
          </div>
        </Callout>
      )}
      <div className={styles.options}>
        <Checkbox checked={paused} onChange={setPaused}>
          Open paused at {formatClock(time)}
        </Checkbox>
        {pinned !== null && !scenario?.lesson && (
          <Checkbox checked={withPinned} onChange={setWithPinned}>
            Include the pinned scenario A, and open on the comparison
          </Checkbox>
        )}
        {!neutral && (text.includes('#') || pinned?.includes('#')) && (
          <Checkbox checked={dropComments} onChange={setDropComments}>
            Leave out all comments
          </Checkbox>
        )}
        <Checkbox checked={neutral} onChange={setNeutral}>
          Replace names, and drop comments and notes
        </Checkbox>
        {neutral && (
          <Note>
            Zones, machine types and numbers, such as IP addresses, stay. Ties go by name, so some may fall another way.
          </Note>
        )}
      </div>
      {link?.altered && !failure && (
        <Callout tone="warn">
          A word that was replaced meant something to the run, so this link may run differently.
        </Callout>
      )}
      {link && (
        <Note>{`${leftOutSentence(link.leftOut, neutral)} ${keptSentence(link, scenario ?? {}, neutral)}`}</Note>
      )}
      <div>
        <Preview title="Read what the link holds" label="The link’s text" text={link?.text} />
        {link?.pinned && <Preview title="Read A, which it holds too" label="The link’s text of A" text={link.pinned} />}
        {!impossible && (
          <Section folded title="Embed it in a page">
            <Note>A live figure with the board, {scenario?.lesson ? 'the lesson' : 'a chart'} and the transport.</Note>
            <CopyField label="Embed code" value={url && embedCode(urlOf({ ...address, embed: true }))} />
          </Section>
        )}
      </div>
    </>
  );
}

export default function ShareDialog({ onClose }: { onClose: () => void }) {
  const course = useDocument(({ work }) => work.course);
  const [refusal, setRefusal] = useState<string | null>(null);

  async function open(file: File) {
    const message = await openFile(file).catch((error: Error) => `${file.name} could not be read. ${error.message}`);
    if (message === null) onClose();
    else setRefusal(message);
  }

  return (
    <Dialog
      title="Share"
      description="The scenario travels inside the link. Nothing is sent to a server."
      onClose={onClose}
      footer={
        <>
          <FileButton onFile={(file) => void open(file)}>Open a file…</FileButton>
          <Button icon={Download} onClick={() => downloadScenario()}>
            Download the full text
          </Button>
        </>
      }
    >
      {course && (
        <Callout>
          <div className={styles.offer}>
            This link holds one lesson, without its course.
            <Button
              small
              onClick={() => {
                onClose();
                showGallery({ page: 'course', ...course, handOut: true });
              }}
            >
              Share the course
            </Button>
          </div>
        </Callout>
      )}
      <LinkSection />
      <div className={styles.recent}>
        <RecentSaves onOpened={onClose} />
      </div>
      {refusal && <Alert>{refusal}</Alert>}
    </Dialog>
  );
}

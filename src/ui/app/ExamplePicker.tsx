import examples from 'virtual:examples';
import { Dialog } from '../kit/Dialog.tsx';
import { Section } from '../kit/text.tsx';
import { openDocument } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import styles from './chrome.module.css';
import { fetchExample } from './examples.ts';

/** By the first digit of an example's file name. */
const TOPICS = ['Start here', 'The scheduler', 'Things go wrong', 'The Cluster Autoscaler', 'Karpenter'];

export default function ExamplePicker({ onClose }: { onClose: () => void }) {
  const open = (file: string) => {
    onClose();
    fetchExample(file).then(openDocument, (error: Error) => notify(error.message, { tone: 'bad' }));
  };
  return (
    <Dialog
      title="Examples"
      description="Each is an ordinary scenario that you can change. Undo brings back your own."
      size="wide"
      onClose={onClose}
    >
      {TOPICS.map((topic, digit) => (
        <Section key={topic} title={topic}>
          <div className={styles.examples}>
            {examples
              .filter(({ file }) => file.startsWith(String(digit)))
              .map(({ file, title, notes }) => (
                <button key={file} type="button" onClick={() => open(file)}>
                  <b>{title}</b>
                  <span>{notes}</span>
                </button>
              ))}
          </div>
        </Section>
      ))}
    </Dialog>
  );
}

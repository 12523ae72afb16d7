import examples from 'virtual:examples';
import { groupBy } from '../../core/kube/groupBy.ts';
import { Dialog } from '../kit/Dialog.tsx';
import { openOnArrival } from '../state/document.ts';
import { notify } from '../state/notices.ts';
import { fetchExample, type GalleryEntry } from './files.ts';
import { Shelf } from './Shelf.tsx';

/** In the order of their files. The opening story is the first file, but no place to start, so it is counted last. */
const SHELVES = [...groupBy([...examples.slice(1), ...examples.slice(0, 1)], ({ question }) => question || 'More')];

export default function ExamplePicker({ onClose }: { onClose: () => void }) {
  const open = ({ file }: GalleryEntry) => {
    onClose();
    openOnArrival(fetchExample(file)).catch((error: Error) => notify(error.message, { tone: 'bad' }));
  };
  return (
    <Dialog
      title="Examples"
      description="Each is an ordinary scenario that you can change. Undo brings back your own."
      size="full"
      onClose={onClose}
    >
      {SHELVES.map(([question, entries]) => (
        <Shelf key={question} title={question} entries={entries} onOpen={open} />
      ))}
    </Dialog>
  );
}

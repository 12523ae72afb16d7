import { Dialog } from '../kit/Dialog.tsx';
import { Table } from '../kit/text.tsx';
import { SHORTCUTS, useShortcutList } from './shortcuts.ts';

const ON_THINGS = [
  ['Enter on a pod or node', 'Select it, and read why'],
  ['Space on a pod or node', 'Lift it; arrow keys choose a place, Space drops it, Escape puts it back'],
  ['← or → on an event’s mark', 'Move the event in time'],
];

export default function ShortcutList() {
  return (
    <Dialog
      title="Keyboard shortcuts"
      description="On a Mac, ⌘ stands for Ctrl."
      onClose={() => useShortcutList.setState({ open: false })}
    >
      <Table label="Shortcuts">
        <tbody>
          {[...SHORTCUTS.map(({ keys, does }) => [keys.join(' or '), does]), ...ON_THINGS].map(([keys, does]) => (
            <tr key={keys}>
              <th scope="row">
                <kbd>{keys}</kbd>
              </th>
              <td>{does}</td>
            </tr>
          ))}
        </tbody>
      </Table>
    </Dialog>
  );
}

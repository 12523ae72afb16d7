import { Copy, Play, type LucideIcon } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { formatClock, formatDuration, SECOND, type Millis } from '../../core/kube/time.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import { settingEdit } from '../forms/settingEdit.ts';
import { Button } from '../kit/Button.tsx';
import { Code } from '../kit/text.tsx';
import { undo } from '../state/document.ts';
import { edit } from '../state/edits.ts';
import { whenCurrent } from '../state/engine.ts';
import { noticeOfChange, notify } from '../state/notices.ts';
import { seek } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import styles from './FixList.module.css';

interface Change {
  readonly title: string;
  readonly edit: Edit;
  readonly patch: string;
  readonly curedBy: Millis;
}

/** A second click, before the first has changed the board, would make the change twice. */
let trying = false;

/** Makes the change at `at`, and shows the board once it has worked. False if it is refused. */
export async function tryFix({ edit: change, title, curedBy }: Change, at: Millis): Promise<boolean> {
  if (trying) return false;
  const shownAt = Math.max(at, Math.floor(curedBy / SECOND) * SECOND);
  const duration = useRun.getState().scenario?.settings.duration ?? 0;
  const longer = shownAt > duration ? [settingEdit(['duration'], formatDuration(shownAt))] : [];
  seek(at);
  trying = true;
  const made = await edit({ type: 'batch', edits: [change, ...longer] });
  const tell = noticeOfChange();
  await whenCurrent().finally(() => (trying = false));
  if (!made) return false;
  seek(shownAt);
  const back = () => {
    undo();
    seek(at);
  };
  tell(`${title}. This is the board at ${formatClock(shownAt)}.`, { action: { label: 'Undo', run: back } });
  return true;
}

export function Effect({
  icon: Icon,
  tone,
  children,
}: {
  icon: LucideIcon;
  tone?: 'good' | 'warn';
  children: ReactNode;
}) {
  return (
    <li className={tone && styles[tone]}>
      <Icon aria-hidden />
      <span>{children}</span>
    </li>
  );
}

/** Its children are `Effect`s. */
export function FixCard({
  fix: { title, patch },
  onTry,
  children,
}: {
  fix: Change;
  onTry: () => void;
  children: ReactNode;
}) {
  const [open, setOpen] = useState(false);
  function copy(): void {
    navigator.clipboard.writeText(patch).then(
      () => notify('The patch is copied.'),
      () => {
        setOpen(true);
        notify('The browser refused the clipboard. Select the patch and copy it.', { tone: 'warn' });
      },
    );
  }
  return (
    <li className={styles.fix} aria-label={title}>
      <h4>{title}</h4>
      <ul className={styles.effects}>{children}</ul>
      <div className={styles.buttons}>
        <Button small icon={Play} onClick={onTry}>
          Try it
        </Button>
        <Button small icon={Copy} onClick={copy}>
          Copy patch
        </Button>
        <Button small variant="quiet" aria-expanded={open} onClick={() => setOpen(!open)}>
          {open ? 'Hide' : 'Show'} patch
        </Button>
      </div>
      {open && <Code>{patch}</Code>}
    </li>
  );
}

import { X } from 'lucide-react';
import { Button, IconButton } from '../kit/Button.tsx';
import { dismiss, useNotices } from '../state/notices.ts';
import styles from './chrome.module.css';

export function Notices() {
  const notices = useNotices((state) => state.notices);
  return (
    <div className={styles.notices} role="status" aria-label="Notices">
      {notices.map(({ id, text, tone, action }) => (
        <div key={id} className={styles.notice} data-tone={tone}>
          <p>{text}</p>
          {action && (
            <Button
              small
              onClick={() => {
                dismiss(id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          )}
          <IconButton small icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </div>
  );
}

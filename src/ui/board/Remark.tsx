import type { LucideIcon } from 'lucide-react';
import { NEVER, type Millis } from '../../core/kube/time.ts';
import { Countdown } from '../kit/Countdown.tsx';
import type { Tone } from '../kit/text.tsx';
import styles from './cards.module.css';

/** A few words on the state of a node or a zone. */
export interface Remark {
  readonly icon: LucideIcon;
  readonly tone: Tone;
  readonly text: string;
  readonly until?: Millis | null | undefined;
  /** The words before the countdown, which are left out with it. */
  readonly lead?: string;
}

export function Remarks({ remarks }: { remarks: readonly Remark[] }) {
  if (remarks.length === 0) return null;
  return (
    <ul className={styles.remarks}>
      {remarks.map(({ icon: Icon, tone, text, until, lead }, index) => (
        <li key={index} data-tone={tone}>
          <Icon aria-hidden />
          <span>
            {text}
            {typeof until === 'number' && until < NEVER && (
              <>
                {lead && ' ·'}{' '}
                <span className={styles.deadline}>
                  {lead} <Countdown until={until} />
                </span>
              </>
            )}
          </span>
        </li>
      ))}
    </ul>
  );
}

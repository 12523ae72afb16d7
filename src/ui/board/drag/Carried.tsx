import { memo, useCallback } from 'react';
import { createPortal } from 'react-dom';
import { placeName } from '../places.ts';
import styles from './drag.module.css';
import { useCarried } from './gesture.ts';
import { nameOf, useHand, useVerdict } from './hand.ts';

const TIP = { width: 250, room: 130, margin: 8 };

function Picture({ likeness, tip }: { likeness: HTMLElement; tip: string | undefined }) {
  const { x, y } = useCarried((carried) => carried.at);
  const hold = useCallback((holder: HTMLElement | null) => holder?.replaceChildren(likeness), [likeness]);
  const left = Math.max(TIP.margin - x, Math.min(0, innerWidth - TIP.width - TIP.margin - x));
  return (
    <div className={styles.carried} style={{ translate: `${x}px ${y}px` }} aria-hidden>
      <div ref={hold} className={styles.load} />
      {tip && (
        <p className={styles.tip} data-above={y > innerHeight - TIP.room || undefined} style={{ left }}>
          {tip}
        </p>
      )}
    </div>
  );
}

/** The thing in the hand and what a drop would do, for the eye and for screen readers. */
export const Carried = memo(function Carried() {
  const likeness = useCarried((carried) => carried.likeness);
  const load = useHand((hand) => hand.load);
  const over = useHand((hand) => hand.over);
  const verdict = useVerdict(over);
  const tip = load?.kind === 'fault' && verdict?.deed ? undefined : verdict?.explain();
  const spoken = load && (over === null ? `Picked up ${nameOf(load)}.` : `Over ${placeName(over)}. ${tip ?? ''}`);
  return (
    <>
      <p className="visually-hidden" aria-live="assertive" aria-atomic data-drag-speech>
        {spoken}
      </p>
      {likeness &&
        createPortal(<Picture likeness={likeness} tip={verdict?.tone === 'plain' ? undefined : tip} />, document.body)}
    </>
  );
});

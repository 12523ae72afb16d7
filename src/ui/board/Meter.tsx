import type { Fill } from '../../core/simulation/view/types.ts';
import { amount, percent } from '../wording/amounts.ts';
import styles from './cards.module.css';

export const shareOf = ({ requested, allocatable }: Fill): number => (allocatable > 0 ? requested / allocatable : 0);

const NAMES = { cpu: 'CPU', memory: 'Mem' };

export function Meter({ resource, fill }: { resource: keyof typeof NAMES; fill: Fill }) {
  const share = shareOf(fill);
  const description = `${amount(resource, fill.requested)} of ${amount(resource, fill.allocatable)} requested`;
  return (
    <span className={styles.meter} role="img" aria-label={description} title={description}>
      {NAMES[resource]}
      <span className={styles.track}>
        <span style={{ width: percent(Math.min(1, share)) }} />
      </span>
      <span className={styles.share} data-full={share >= 0.9 || undefined}>
        {percent(share)}
      </span>
    </span>
  );
}

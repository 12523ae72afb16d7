import { Clock, Pencil, Trash2 } from 'lucide-react';
import { formatClock, NEVER } from '../../core/kube/time.ts';
import type { CronJobView } from '../../core/simulation/view/types.ts';
import { openForm } from '../forms/openForm.ts';
import { IconButton } from '../kit/Button.tsx';
import { classes } from '../kit/classes.ts';
import { select, useView } from '../state/view.ts';
import { remove } from './remove.ts';
import styles from './Sidebar.module.css';

export function CronJobCard({ cronJob: { ref, namespace, name, schedule, nextAt } }: { cronJob: CronJobView }) {
  const open = useView(({ selection }) => selection === ref);
  return (
    <li className={classes(styles.card, open && styles.open)}>
      <div className={styles.top}>
        <button type="button" className={styles.name} title={ref} aria-expanded={open} onClick={() => select(ref)}>
          <Clock aria-hidden />
          <span>{name}</span>
        </button>
        {open && (
          <>
            <IconButton
              small
              icon={Pencil}
              label={`Edit ${name}`}
              onClick={() => openForm({ form: 'workload', workload: ref })}
            />
            <IconButton small icon={Trash2} label={`Remove ${name}`} onClick={() => void remove(ref)} />
          </>
        )}
      </div>
      <p className={styles.facts}>
        CronJob · {namespace !== 'default' && `${namespace} · `}
        <code>{schedule}</code>
      </p>
      <p className={styles.facts}>
        {nextAt === null ? 'Suspended' : nextAt === NEVER ? 'Never due' : `Next run at ${formatClock(nextAt)}`}
      </p>
    </li>
  );
}

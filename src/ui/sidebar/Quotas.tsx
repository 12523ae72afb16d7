import { parseRef } from '../../core/kube/meta.ts';
import { useRun } from '../state/run.ts';
import { select } from '../state/view.ts';
import { percent } from '../wording/amounts.ts';
import { quotaAmount } from '../wording/quotas.ts';
import { Part } from './Part.tsx';
import own from './Quotas.module.css';
import { ShortList } from './ShortList.tsx';
import styles from './Sidebar.module.css';

export default function Quotas() {
  const quotas = useRun((run) => run.quotas);
  return (
    <Part title="Quotas">
      <ShortList noun="quota" items={quotas} textOf={({ ref }) => ref}>
        {({ ref, lines }) => {
          const { namespace, name } = parseRef(ref);
          return (
            <li key={ref} className={styles.card}>
              <button type="button" className={styles.name} title={ref} onClick={() => select(ref)}>
                <span>{namespace === 'default' ? name : `${namespace}/${name}`}</span>
              </button>
              {lines.map(({ resource, used, hard }) => (
                <p key={resource} className={own.line} data-full={used >= hard || undefined}>
                  <span>{resource}</span>
                  <span>
                    {quotaAmount(resource, used)} of {quotaAmount(resource, hard)}
                  </span>
                  <span className={own.track}>
                    <span style={{ width: percent(used < hard ? used / hard : 1) }} />
                  </span>
                </p>
              ))}
            </li>
          );
        }}
      </ShortList>
    </Part>
  );
}

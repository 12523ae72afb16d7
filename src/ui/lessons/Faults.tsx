import { Section } from '../kit/text.tsx';
import { useAnalysis } from '../questions/useAnalysis.ts';
import { plural } from '../wording/amounts.ts';
import styles from './lessons.module.css';

/** For an author: where the lesson does not do what it says. Folded, as it tells the answers. */
export function Faults() {
  const audit = useAnalysis('lessonAudit', {});
  const faults = audit.status === 'done' ? audit.result : audit.status === 'stopped' ? [audit.message] : [];
  return (
    faults.length > 0 && (
      <Section folded title={`For its author: ${plural(faults.length, 'fault')}`}>
        <ul className={styles.parts}>
          {faults.map((fault, index) => (
            <li key={index}>{fault}</li>
          ))}
        </ul>
      </Section>
    )
  );
}

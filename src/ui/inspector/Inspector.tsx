import { useState } from 'react';
import { Tabs } from '../kit/Tabs.tsx';
import { onDemand } from '../kit/onDemand.tsx';
import { Note } from '../kit/text.tsx';
import { useView } from '../state/view.ts';
import styles from './inspector.module.css';
import { Story } from './Story.tsx';

const Why = onDemand(() => import('./Why.tsx'));
const EventLog = onDemand(() => import('./EventLog.tsx'));

const TABS = [
  { value: 'why', label: 'Why' },
  { value: 'events', label: 'Events' },
] as const;

export function Inspector() {
  const [tab, setTab] = useState<'why' | 'events'>('why');
  const selection = useView((view) => view.selection);
  const answersHidden = useView((view) => view.answersHidden);
  const content =
    tab === 'events' ? <EventLog /> : selection === null ? <Story /> : <Why key={selection} selection={selection} />;
  return (
    <Tabs label="Inspector" className={styles.tabs} tabs={TABS} value={tab} onChange={setTab}>
      <div className={styles.panel}>
        {answersHidden ? <Note>The reasons show here once you have made your prediction.</Note> : content}
      </div>
    </Tabs>
  );
}

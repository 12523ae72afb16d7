import { useState, type ReactNode } from 'react';
import { Tabs } from '../../kit/Tabs.tsx';
import styles from '../forms.module.css';

interface FormTab {
  readonly value: string;
  readonly label: string;
  readonly content: ReactNode;
}

export function FormTabs({ tabs, first }: { tabs: readonly FormTab[]; first?: string }) {
  const [chosen, choose] = useState(first);
  const tab = tabs.find(({ value }) => value === chosen) ?? tabs[0];
  return (
    <Tabs label="Parts of the form" className={styles.tabs} tabs={tabs} value={tab?.value ?? ''} onChange={choose}>
      <div key={tab?.value} className={styles.stack}>
        {tab?.content}
      </div>
    </Tabs>
  );
}

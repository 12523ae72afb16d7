import { Tabs as Primitive } from 'radix-ui';
import type { ReactNode } from 'react';
import { classes } from './classes.ts';
import styles from './Tabs.module.css';

interface TabsProps<Value extends string> {
  label: string;
  tabs: readonly { value: Value; label: ReactNode }[];
  value: Value;
  onChange: (value: Value) => void;
  className?: string;
  /** The chosen tab's content. */
  children: ReactNode;
}

export function Tabs<Value extends string>({ label, tabs, value, onChange, className, children }: TabsProps<Value>) {
  return (
    <Primitive.Root
      className={classes(styles.tabs, className)}
      value={value}
      onValueChange={(chosen) => onChange(chosen as Value)}
    >
      <div className={styles.row}>
        <Primitive.List aria-label={label} className={styles.list}>
          {tabs.map((tab) => (
            <Primitive.Trigger key={tab.value} value={tab.value} className={styles.tab}>
              {tab.label}
            </Primitive.Trigger>
          ))}
        </Primitive.List>
      </div>
      <Primitive.Content key={value} value={value} className={styles.content}>
        {children}
      </Primitive.Content>
    </Primitive.Root>
  );
}

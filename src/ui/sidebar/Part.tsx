import { Plus, SlidersHorizontal } from 'lucide-react';
import type { ReactNode } from 'react';
import { openForm, type FormRequest } from '../forms/openForm.ts';
import { Button } from '../kit/Button.tsx';
import styles from './Sidebar.module.css';

interface PartProps {
  title: string;
  /** The form that adds one, and what one is called. */
  add?: { noun: string; request: FormRequest };
  flags?: { label: string; tab: 'autoscaler' | 'karpenter' } | false;
  children: ReactNode;
}

export function Part({ title, add, flags, children }: PartProps) {
  return (
    <section className={styles.part} aria-label={title}>
      <div className={styles.heading}>
        <h2>{title}</h2>
        {flags && (
          <Button
            small
            variant="quiet"
            icon={SlidersHorizontal}
            aria-label={flags.label}
            onClick={() => openForm({ form: 'settings', tab: flags.tab })}
          >
            Flags
          </Button>
        )}
        {add && (
          <Button
            small
            variant="quiet"
            icon={Plus}
            aria-label={`Add a ${add.noun}`}
            onClick={() => openForm(add.request)}
          >
            Add
          </Button>
        )}
      </div>
      {children}
    </section>
  );
}

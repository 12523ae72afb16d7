import { Check, Copy } from 'lucide-react';
import { useRef, useState } from 'react';
import { Button } from '../kit/Button.tsx';
import { Input } from '../kit/fields.tsx';
import styles from './share.module.css';

/** `value` is null while it is being made. */
export function CopyField({ label, value, primary }: { label: string; value: string | null; primary?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  const [outcome, setOutcome] = useState<{ of: string; copied: boolean }>();
  const copied = outcome?.of === value ? outcome.copied : null;

  async function copy(text: string) {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ of: text, copied: true });
    } catch {
      input.current?.select();
      setOutcome({ of: text, copied: false });
    }
  }

  return (
    <div className={styles.copy}>
      <Input
        ref={input}
        aria-label={label}
        readOnly
        value={value ?? ''}
        placeholder="Working…"
        onFocus={({ target }) => target.select()}
      />
      <Button
        variant={primary ? 'primary' : 'plain'}
        icon={copied ? Check : Copy}
        onClick={() => value && void copy(value)}
        aria-disabled={!value}
      >
        Copy {label.toLowerCase()}
      </Button>
      <small role="status" className={copied === false ? undefined : 'visually-hidden'}>
        {copied !== null && (copied ? 'Copied.' : 'The browser would not copy it. It is selected: press Ctrl+C or ⌘C.')}
      </small>
    </div>
  );
}

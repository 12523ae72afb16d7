import { lookStyle } from './looks.ts';

export function WorkloadMark({ look }: { look: number }) {
  return (
    <span
      aria-hidden
      style={{
        ...lookStyle(look),
        display: 'inline-block',
        flex: 'none',
        width: '0.8em',
        height: '0.8em',
        background: 'var(--look)',
      }}
    />
  );
}

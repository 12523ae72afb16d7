import type { KindCounts } from '../../core/scenario/import/importFiles.ts';

const pluralOf = (kind: string) => (kind.endsWith('s') ? `${kind}es` : `${kind.replace(/(?<![aeiou])y$/, 'ie')}s`);

/** `1 Node`, `2 StorageClasses`, `3 NetworkPolicies`. */
export const countedKinds = (counts: KindCounts): string[] =>
  counts.map(({ kind, count }) => `${count.toLocaleString('en')} ${count === 1 ? kind : pluralOf(kind)}`);

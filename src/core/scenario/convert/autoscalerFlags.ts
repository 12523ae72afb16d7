import { scalarText, listAt, stringAt, type Written } from '../../kube/written.ts';

const wordsOf = (container: unknown) =>
  [...listAt(container, ['command']), ...listAt(container, ['args'])].flatMap((word) =>
    scalarText(word).trim().split(/\s+/),
  );

export const isAutoscalerContainer = (container: unknown): boolean =>
  /(^|\/)cluster-autoscaler(-a[mr][dm]64)?([:@]|$)/.test(stringAt(container, ['image'])) ||
  /(^|\/)cluster-autoscaler$/.test(stringAt(container, ['command', 0]));

export const isDeschedulerContainer = (container: unknown): boolean =>
  /(^|\/)descheduler([:@]|$)/.test(stringAt(container, ['image'])) ||
  /(^|\/)descheduler$/.test(stringAt(container, ['command', 0]));

export interface NodesFlag {
  /** The cloud's name for the group. */
  readonly name: string;
  readonly minSize: number;
  readonly maxSize: number;
}

const REPEATABLE = new Set(['balancing-ignore-label', 'balancing-label', 'nodes']);

/** The command line of a program's container, as a Scenario would write its flags. */
export function commandLineOf(container: unknown): { flags: Written; bounds: NodesFlag[] } {
  const flags = new Map<string, string>();
  const words = wordsOf(container);
  words.forEach((word, index) => {
    const [, name, attached] = /^--?([a-z][\w-]*)(?:=(.*))?$/.exec(word) ?? [];
    if (!name) return;
    const next = words[index + 1] ?? '--';
    const value = attached ?? (/^(--?[a-z]|\\$)/.test(next) ? 'true' : next);
    flags.set(name, REPEATABLE.has(name) && flags.has(name) ? `${flags.get(name)},${value}` : value);
  });
  const bounds = Array.from(
    (flags.get('nodes') ?? '').matchAll(/(\d{1,9}):(\d{1,9}):([^,]+)/g),
    ([, least, most, name = '']) => ({
      name,
      minSize: Number(least),
      maxSize: Number(most),
    }),
  );
  return { flags: Object.fromEntries(flags), bounds };
}

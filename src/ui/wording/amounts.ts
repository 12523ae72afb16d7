export const plural = (count: number, noun: string): string =>
  `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;

export const listOf = (names: readonly string[]): string => new Intl.ListFormat('en-GB').format(names);

/** `a, b, c and 4 more`: the names that are shown, of `total` in all. */
export const someOf = (shown: readonly string[], total: number): string =>
  listOf(total > shown.length ? [...shown, `${(total - shown.length).toLocaleString('en')} more`] : shown);

export const percent = (share: number): string => `${Math.round(share * 100)}%`;

export const perHour = (cost: number): string => `$${cost.toFixed(cost > 0 && cost < 0.1 ? 3 : 2)}/h`;

/** Rounded for reading: `1.5 CPU`, `3.2 GiB`. */
export function amount(resource: string, value: number): string {
  const short = (number: number) => String(Number(number.toFixed(2)));
  if (resource === 'cpu') return `${short(value / 1000)} CPU`;
  if (!/memory|storage|hugepages/.test(resource)) return `${value} ${resource}`;
  return Math.abs(value) >= 2 ** 30 ? `${short(value / 2 ** 30)} GiB` : `${short(value / 2 ** 20)} MiB`;
}

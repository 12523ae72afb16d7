const QUANTITY = /^([+-]?)(\d{0,40})(?:\.(\d{0,40}))?(?:([KMGTPE])i|([numkMGTPE])|[eE]([+-]?\d{1,3}))?$/;
const POWERS_OF_TEN: Record<string, number> = { n: -9, u: -6, m: -3, k: 3, M: 6, G: 9, T: 12, P: 15, E: 18 };
/** Kubernetes caps a quantity at 2^63. */
const MOST = 2 ** 63 * 1000;

/** Reads a quantity such as `250m` or `1.5Gi` exactly, in thousandths rounded up; null if the text is none. */
export function parseThousandths(text: string): number | null {
  const match = QUANTITY.exec(text);
  if (!match) return null;
  const [, sign, whole = '', fraction = '', binary, decimal, exponent] = match;
  if (!whole && !fraction) return null;
  const power = 3 - fraction.length + (decimal ? (POWERS_OF_TEN[decimal] ?? 0) : Number(exponent ?? 0));
  const digits = BigInt(whole + fraction) << BigInt(binary ? 10 * ('KMGTPE'.indexOf(binary) + 1) : 0);
  const scale = 10n ** BigInt(Math.abs(power));
  const size = Math.min(MOST, Number(power >= 0 ? digits * scale : (digits + scale - 1n) / scale));
  return sign === '-' ? 0 - size : size;
}

/** Thousandths as `Resources` counts them: millicores for `cpu`, whole units for the rest. */
export const amountFrom = (name: string, thousandths: number): number =>
  name === 'cpu' ? thousandths : Math.ceil(thousandths / 1000);

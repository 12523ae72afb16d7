import { getSystemErrorMap } from 'node:util';

export const EXPECTATION_FAILED = 1;
export const BAD_INPUT = 2;

/** The user's to mend, so it is reported in one sentence, without a stack. */
export class InputError extends Error {
  override name = 'InputError';
}

/** The system's own words, such as "no such file or directory", without the call and path that Node adds. */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

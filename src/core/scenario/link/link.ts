import { encodeLink } from './encoding.ts';

/** `v1=DATA`, to go after a `#`. */
export const linkFragment = (text: string): string => encodeLink(text);

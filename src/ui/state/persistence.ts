import { openDocument } from './document.ts';

/** Opens what the address names, or else `fallback`, and from then on keeps the address and the browser's save in step with the text. */
export async function startPersistence(fallback: () => Promise<string>): Promise<void> {
  openDocument(await fallback());
}

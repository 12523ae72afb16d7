import { parseDocument, splitDocuments } from '../documents.ts';

export const documentsOf = (text: string): string[] => splitDocuments(text).map((document) => document.text);

/** Null for an empty document, and undefined for a broken one. */
export function readDocument(source: string): unknown {
  const parsed = parseDocument(source);
  return parsed.ok ? parsed.value : undefined;
}

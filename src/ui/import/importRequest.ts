import { create } from 'zustand';

/** What was pasted, dropped or opened. Pasted text is kept, to be mended if it fails. */
export interface ImportSource {
  readonly files: readonly File[];
  readonly pasted?: string;
}

/** The dialog is open unless this is null, and `source` is null until there is something to read. */
export const useImportRequest = create<{ request: { readonly source: ImportSource | null } | null }>(() => ({
  request: null,
}));

export const openImport = (source: ImportSource | null = null): void =>
  useImportRequest.setState({ request: { source } });
export const closeImport = (): void => useImportRequest.setState({ request: null });

export const pastedSource = (pasted: string): ImportSource => ({ files: [new File([pasted], 'Pasted text')], pasted });

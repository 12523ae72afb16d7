import { useEffect, useState } from 'react';
import { openImport, pastedSource, useImportRequest } from './importRequest.ts';

const TEXT_FIELDS = 'input:not([type=range], [type=checkbox], [type=radio]), textarea, [contenteditable]';

/** Another dialog may hold a form that is half filled in. */
const isWelcome = () => useImportRequest.getState().request !== null || !document.querySelector('[role=dialog]');
const carriesFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes('Files') ?? false;

function onPaste(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  if (!clipboardData || event.defaultPrevented || !isWelcome()) return;
  const [files, text] = [[...clipboardData.files], clipboardData.getData('text/plain')];
  const inField = target instanceof Element && target.closest(TEXT_FIELDS);
  if (inField || (files.length === 0 && text.trim() === '')) return;
  event.preventDefault();
  openImport(files.length > 0 ? { files } : pastedSource(text));
}

/** Imports whatever is dropped or pasted on the page. True while files are held over it. */
export function useDropAndPaste(): boolean {
  const [hovering, setHovering] = useState(false);
  useEffect(() => {
    const listening = new AbortController();
    const options = { signal: listening.signal };
    addEventListener('paste', onPaste, options);
    addEventListener(
      'dragover',
      (event) => {
        if (!carriesFiles(event) || !event.dataTransfer) return;
        // Even where a drop is not welcome, the browser must not leave the page for the file.
        event.preventDefault();
        event.dataTransfer.dropEffect = isWelcome() ? 'copy' : 'none';
        setHovering(isWelcome());
      },
      options,
    );
    addEventListener('dragleave', ({ relatedTarget }) => relatedTarget === null && setHovering(false), options);
    addEventListener(
      'drop',
      (event) => {
        setHovering(false);
        if (!carriesFiles(event)) return;
        event.preventDefault();
        event.stopPropagation();
        if (isWelcome()) openImport({ files: [...(event.dataTransfer?.files ?? [])] });
      },
      { ...options, capture: true },
    );
    return () => listening.abort();
  }, []);
  return hovering;
}

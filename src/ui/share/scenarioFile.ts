import { LIMITS } from '../../core/kube/limits.ts';
import { download } from '../kit/download.ts';
import { openDocument, useDocument } from '../state/document.ts';
import { useRun } from '../state/run.ts';
import { callWorker } from '../state/workerClient.ts';

/** The full text, unless another is given. */
export function downloadScenario(
  text = useDocument.getState().text ?? '',
  name = useRun.getState().scenario?.name,
): void {
  download(`${name ?? 'scenario'}.yaml`, new Blob([text], { type: 'application/yaml' }));
}

/** Null once it is open; else why not, and the current work stays. */
export async function openScenarioFile(file: File): Promise<string | null> {
  if (file.size > LIMITS.inputSize) return `${file.name} is over the limit of ${LIMITS.inputSize / 2 ** 20} MB.`;
  const text = new TextDecoder().decode(await file.arrayBuffer());
  const error = await callWorker(async (api) => api.firstError(text));
  if (error) return `${file.name} was not opened. Line ${error.line}: ${error.message}`;
  openDocument(text, 0);
  return null;
}

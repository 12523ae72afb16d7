import { SECOND } from '../../core/kube/time.ts';
import { openDocument } from './document.ts';
import { notify } from './notices.ts';
import { callWorker } from './workerClient.ts';

/** Opens what the address names, or else `fallback`, and from then on keeps the address and the browser's save in step with the text. */
export async function startPersistence(fallback: () => Promise<string>): Promise<void> {
  const parameters = new URLSearchParams(location.hash.slice(1));
  if (parameters.has('v1')) {
    const link = await callWorker(async (api) => api.readLink(`v1=${parameters.get('v1')}`));
    const time = parameters.get('t');
    if (link.ok) return openDocument(link.text, time === null ? undefined : Math.round(Number(time) * SECOND));
    notify(link.message, { tone: 'bad', sticky: true });
  }
  openDocument(await fallback());
}

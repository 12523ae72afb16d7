import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import sirv from 'sirv';
import { causeOf, InputError } from './failure.ts';
import { LOOPBACK, pageAddress } from './pageAddress.ts';

/** Serves the page that is built beside the command, and returns its address. */
export async function servePage(port: number): Promise<string> {
  const folder = fileURLToPath(new URL('../page', import.meta.url));
  if (!existsSync(folder)) throw new InputError('the page is not built. Run `npm run build` first.');
  // Without `dev`, sirv lists the folder once, and a page that is built again loses its scripts.
  const server = createServer(sirv(folder, { dev: true, etag: true }));
  await once(server.listen(port, LOOPBACK), 'listening').catch((error: unknown) => {
    throw new InputError(`cannot listen on port ${port}: ${causeOf(error)}. Choose another with --port.`);
  });
  return pageAddress((server.address() as AddressInfo).port);
}

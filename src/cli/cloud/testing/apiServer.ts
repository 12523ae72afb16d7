import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { temporaryFile } from '../../testing/files.ts';

function answer(nodes, method, name, body) {
  const node = nodes.get(name ?? body?.metadata.name);
  if (method === 'POST') {
    if (node) return [409];
    body.metadata.uid = randomUUID();
    return [201, nodes.set(body.metadata.name, body).get(body.metadata.name)];
  }
  if (name === undefined) return [200, { items: [] }];
  if (!node) return [404];
  if (method === 'DELETE') {
    if ((body?.preconditions?.uid ?? node.metadata.uid) !== node.metadata.uid) return [409];
    nodes.delete(name);
  }
  if (method === 'PATCH') {
    if (body.some(({ op, value }) => op === 'test' && value !== node.metadata.uid)) return [422];
    node.status.conditions = body.at(-1).value;
  }
  return [200, node];
}

/** A stand-in for an API server's Nodes, which a test can make `away`, or make act on a request and lose the reply. */
export async function startApiServer() {
  const api = { nodes: new Map(), away: false, losesReplies: false };
  const server = createServer(async (request, response) => {
    const body = JSON.parse((await text(request)) || 'null');
    if (api.away) return response.destroy();
    const [code, reply = {}] = answer(api.nodes, request.method, request.url.split('/')[4], body);
    if (api.losesReplies) return response.destroy();
    response.writeHead(code, { 'content-type': 'application/json' }).end(JSON.stringify(reply));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const cluster = { server: `http://127.0.0.1:${server.address().port}`, 'insecure-skip-tls-verify': true };
  api.kubeconfig = temporaryFile('kubeconfig', {
    'current-context': 'test',
    clusters: [{ name: 'stand-in', cluster }],
    users: [{ name: 'tester', user: {} }],
    contexts: [{ name: 'test', context: { cluster: 'stand-in', user: 'tester' } }],
  });
  return api;
}

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { expect, onTestFinished, vi } from 'vitest';

export const SKEWLAB = resolve('dist/node/skewlab.js');
if (!existsSync(SKEWLAB)) throw new Error('These tests run the built command. Run `npm run build` first.');

export function skewlab(args, input = '') {
  const { status, stdout, stderr } = spawnSync(process.execPath, [SKEWLAB, ...args], {
    input,
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
    timeout: 60_000,
  });
  return {
    status,
    stdout,
    stderr,
    lines: () =>
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 20 });

/** Starts a command that keeps running, for as long as the test. `printed` waits for a pattern and returns its match. */
export function startSkewlab(args) {
  const child = spawn(process.execPath, [SKEWLAB, ...args]);
  const ended = once(child, 'close');
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (chunk) => (output += chunk));
  async function stop() {
    child.kill('SIGINT');
    return (await ended)[0];
  }
  onTestFinished(stop);
  async function printed(pattern) {
    await eventually(() => expect(output).toMatch(pattern));
    return output.match(pattern)[0];
  }
  return { child, ended, printed, stop, output: () => output };
}

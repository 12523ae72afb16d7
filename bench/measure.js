import { spawnSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';

export const SKEWLAB = fileURLToPath(new URL('../dist/node/skewlab.js', import.meta.url));

export const asList = (items) => JSON.stringify({ apiVersion: 'v1', kind: 'List', items });

/** Runs `skewlab COMMAND --json` on a text, and measures the whole process: start-up, reading and printing too. */
export function measureCommand(command, input, expectedStatus = 0) {
  const args = ['--import', new URL('reportUsage.js', import.meta.url).href, SKEWLAB, command, '--json', '-'];
  const start = performance.now();
  const { status, output } = spawnSync(process.execPath, args, {
    input,
    stdio: Array(4).fill('pipe'),
    maxBuffer: 2 ** 30,
  });
  const seconds = (performance.now() - start) / 1000;
  const [, stdout, stderr, usage] = output.map(String);
  if (status !== expectedStatus) throw new Error(`exit status ${status}: ${(stderr || stdout).slice(0, 500)}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage);
  return {
    answer: JSON.parse(stdout),
    seconds,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    megabytes: (maxRSS * 1024) / 1e6,
  };
}

/** A run that leaves a pod without a node did less work than its row claims. */
export function measureRun(objects, podCount) {
  const measured = measureCommand('run', asList(objects));
  const placed = measured.answer.pods.filter(({ node }) => node !== null).length;
  if (placed !== podCount) throw new Error(`${placed} pods have a node, where ${podCount} should.`);
  return measured;
}

export const figuresOf = ({ seconds, cpuSeconds, megabytes }, most = {}) => [
  { what: 'time', value: seconds, unit: 's', most: most.seconds },
  { what: 'CPU time', value: cpuSeconds, unit: 's' },
  { what: 'peak memory', value: megabytes, unit: 'MB', most: most.megabytes },
];

import type { PodTiming } from '../../kube/pod.ts';
import { parseDuration, SECOND } from '../../kube/time.ts';
import { listAt, scalarText, stringAt, valueAt, type Path } from '../../kube/written.ts';

/** A `sleep` in a command, with its length. */
const SLEEP = /\bsleep\s+(\d{1,6}(?:\.\d+)?[smh]?)(?![\w.])/g;

// These are read from the text as it stands, so that a fault in a probe is no error.
function numberAt(container: unknown, path: Path, fallback: number): number {
  const value = valueAt(container, path);
  return Number.isSafeInteger(value) && (value as number) > 0 ? (value as number) : fallback;
}

/** When the probe can first have passed, counted from its container's start. */
const passesAfter = (container: unknown, probe: string) =>
  SECOND *
  (numberAt(container, [probe, 'initialDelaySeconds'], 0) +
    (numberAt(container, [probe, 'successThreshold'], 1) - 1) * numberAt(container, [probe, 'periodSeconds'], 10));

function preStopOf(container: unknown): number {
  const hook = ['lifecycle', 'preStop'];
  const command = listAt(container, [...hook, 'exec', 'command']).map(scalarText);
  let sleeps = SECOND * numberAt(container, [...hook, 'sleep', 'seconds'], 0);
  for (const [, length = ''] of command.join(' ').matchAll(SLEEP))
    sleeps += parseDuration(length) ?? parseDuration(`${length}s`) ?? 0;
  return sleeps;
}

/** `spec` is a pod's spec, as written. */
export function podTimingOf(spec: unknown): PodTiming | null {
  const sidecars = listAt(spec, ['initContainers']).filter((each) => stringAt(each, ['restartPolicy']) === 'Always');
  const timing = { probes: 0, preStop: 0 };
  let startsAt = 0;
  for (const container of [...sidecars, ...listAt(spec, ['containers'])]) {
    const started = passesAfter(container, 'startupProbe');
    timing.probes = Math.max(timing.probes, startsAt + Math.max(started, passesAfter(container, 'readinessProbe')));
    timing.preStop = Math.max(timing.preStop, preStopOf(container));
    // The containers after a sidecar wait for its startup probe.
    if (sidecars.includes(container)) startsAt += started;
  }
  return timing.probes + timing.preStop > 0 ? timing : null;
}

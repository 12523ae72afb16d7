import { expect, onTestFinished, test, vi } from 'vitest';
import { LIMITS } from '../kube/limits.ts';
import { deployment, node } from '../testing/builders.ts';
import { run } from '../testing/scenarios.ts';

test('a run may log as many events as the limit, and is refused past it', () => {
  const limit = vi.spyOn(LIMITS, 'reportedEvents', 'get').mockReturnValue(7);
  onTestFinished(() => limit.mockRestore());
  expect(run(node('n1'), deployment('web', 3)).events).toHaveLength(7);
  expect(() => run(node('n1'), deployment('web', 4))).toThrow('The run logs more than 7 events');
});

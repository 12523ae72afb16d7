import { parseSchedule } from '../../kube/cron.ts';
import { DESCHEDULER_FLAGS, type DeschedulerFlags } from '../../kube/flags.ts';
import { formatSpan, NEVER, SECOND, type Millis } from '../../kube/time.ts';
import { listAt, stringAt, valueAt, type Path } from '../../kube/written.ts';
import { commandLineOf, isDeschedulerContainer } from '../convert/autoscalerFlags.ts';
import { flagsOf, OTHER_DESCHEDULER_FLAGS } from '../schema/flags.ts';
import type { ScenarioDraft } from './draft.ts';

const POD_SPECS = new Map<string, Path>([
  ['Deployment', ['spec', 'template', 'spec']],
  ['Job', ['spec', 'template', 'spec']],
  ['CronJob', ['spec', 'jobTemplate', 'spec', 'template', 'spec']],
]);
const flagSchema = flagsOf(DESCHEDULER_FLAGS, OTHER_DESCHEDULER_FLAGS);

/** The gaps between a schedule's next runs, shortest first; none if it does not parse. */
function gapsOf(text: string): Millis[] {
  const schedule = parseSchedule(text) ?? (() => NEVER);
  const gaps: Millis[] = [];
  for (let run = schedule(0); run < NEVER && gaps.length < 100; run = schedule(run)) gaps.push(schedule(run) - run);
  return gaps.sort((a, b) => a - b);
}

/** The flags of the descheduler's own Deployment or CronJob. A CronJob's schedule stands in for the interval. */
export function readDeschedulerFlags(draft: ScenarioDraft): Partial<DeschedulerFlags> {
  // A CronJob's Jobs are in a dump too, and say nothing of the schedule.
  const entries = draft.entries
    .filter(({ item }) => POD_SPECS.has(item.kind))
    .sort((a, b) => Number(a.item.kind === 'Job') - Number(b.item.kind === 'Job'));
  for (const entry of entries) {
    const { kind, value } = entry.item;
    const container = listAt(value, [...(POD_SPECS.get(kind) ?? []), 'containers']).find(isDeschedulerContainer);
    if (!container) continue;
    const flags = flagSchema.safeParse(commandLineOf(container).flags).data;
    if (!flags)
      draft.note(
        entry,
        'notSimulated',
        'The descheduler’s arguments cannot be read, so their defaults are used.',
        'spec',
      );
    else draft.note(entry, 'converted', `The simulated descheduler takes its interval from this ${kind}.`, 'spec');
    const interval = flags?.['descheduling-interval'] ?? 0;
    if (kind !== 'CronJob') return { ...flags, 'descheduling-interval': interval && Math.max(SECOND, interval) };
    const [shortest = 0, ...others] = gapsOf(stringAt(value, ['spec', 'schedule']));
    const pace = shortest === 0 ? 'once' : `every ${formatSpan(shortest)}`;
    if (shortest === 0 || others.at(-1) !== shortest)
      draft.note(
        entry,
        'assumed',
        `This schedule has no steady interval, so the descheduler runs ${pace} from time 0.`,
        'spec',
        'schedule',
      );
    const suspended = valueAt(value, ['spec', 'suspend']) === true;
    return { ...flags, 'descheduling-interval': shortest, ...(suspended && { 'dry-run': true }) };
  }
  return {};
}

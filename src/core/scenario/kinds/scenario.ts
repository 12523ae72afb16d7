import { CLOUD_NAMES } from '../../kube/cloud.ts';
import { AUTOSCALER_FLAGS, CONTROLLER_FLAGS, DESCHEDULER_FLAGS, KARPENTER_FLAGS } from '../../kube/flags.ts';
import { LIMITS } from '../../kube/limits.ts';
import { DEFAULT_SETTINGS, type Scenario } from '../../kube/scenario.ts';
import { formatDuration, HOUR, SECOND } from '../../kube/time.ts';
import { DEFAULT_VERSION, KUBERNETES_VERSIONS, minorVersionIn, versionSettings } from '../../kube/versions.ts';
import { listAt, scalarText } from '../../kube/written.ts';
import {
  amount,
  choice,
  count,
  date,
  duration,
  fields,
  filledText,
  integer,
  into,
  list,
  oneOf,
  optional,
  optionalText,
  or,
  scalar,
  section,
} from '../schema/fields.ts';
import {
  flagsOf,
  OTHER_AUTOSCALER_FLAGS,
  OTHER_CONTROLLER_FLAGS,
  OTHER_DESCHEDULER_FLAGS,
  OTHER_KARPENTER_FLAGS,
} from '../schema/flags.ts';
import { shown } from '../values.ts';
import { capacityType, OURS, zone } from './capacity.ts';
import { event, eventsOf } from './events.ts';
import { expectation } from './expectation.ts';
import { lesson } from './lesson.ts';
import { loads } from './load.ts';
import { defineKind, objectOf, within } from './reader.ts';

/** What the Scenario document itself says. */
export type Script = Omit<Scenario, 'objects' | 'replicaRanges' | 'unseenGroups'>;

const UNNAMED = 'scenario';
const SYNC_PERIOD = 'horizontal-pod-autoscaler-sync-period';

export const EMPTY_SCRIPT: Script = {
  name: UNNAMED,
  title: '',
  notes: '',
  settings: DEFAULT_SETTINGS,
  events: [],
  expectations: [],
  lesson: null,
};

/** Today's rule or an old one, whose year may be written without quotes. */
const ruleOf = <Year extends string>(year: Year) =>
  or(
    scalar({ enum: ['current', year, Number(year)] }, (value, fail) => {
      if (value === 'current') return value;
      return value === year || value === Number(year)
        ? year
        : fail(`must be current or "${year}", not ${shown(value)}`);
    }),
    'current',
  );

const kubernetesVersion = scalar(
  { enum: [...KUBERNETES_VERSIONS, ...KUBERNETES_VERSIONS.map(Number)] },
  (value, fail) => {
    const written = minorVersionIn(scalarText(value));
    return (
      KUBERNETES_VERSIONS.find((version) => version === written) ??
      fail(`must be one of ${KUBERNETES_VERSIONS.join(', ')}, not ${shown(value)}`)
    );
  },
);

const spec = fields({
  title: optionalText,
  notes: optionalText,
  seed: or(integer(0, 2 ** 32 - 1), DEFAULT_SETTINGS.seed),
  duration: or(duration, formatDuration(DEFAULT_SETTINGS.duration)),
  startTime: optional(date),
  zones: list(zone),
  kubernetesVersion: or(kubernetesVersion, DEFAULT_VERSION),
  cloud: into(optional(oneOf(...CLOUD_NAMES, 'none')), (name = 'none') => (name === 'none' ? null : name)),
  prices: list(fields({ instanceType: filledText, capacityType: or(capacityType, 'on-demand'), pricePerHour: amount })),
  podStartup: or(duration, formatDuration(DEFAULT_SETTINGS.podStartup)),
  podShutdown: or(duration, formatDuration(DEFAULT_SETTINGS.podShutdown)),
  podTiming: choice('fixed', 'probes'),
  load: loads,
  metricsWindow: or(duration, formatDuration(DEFAULT_SETTINGS.metricsWindow)),
  controllerManager: flagsOf(CONTROLLER_FLAGS, OTHER_CONTROLLER_FLAGS),
  descheduler: flagsOf(DESCHEDULER_FLAGS, OTHER_DESCHEDULER_FLAGS),
  clusterAutoscaler: flagsOf(AUTOSCALER_FLAGS, OTHER_AUTOSCALER_FLAGS),
  backoffRule: ruleOf('2018'),
  karpenter: flagsOf(KARPENTER_FLAGS, OTHER_KARPENTER_FLAGS),
  topologyRule: ruleOf('2023'),
  tidbScheduler: section(fields({ rule: ruleOf('2017'), weight: or(count, DEFAULT_SETTINGS.tidbScheduler.weight) })),
  events: list(event),
  expectations: list(expectation),
  lesson: optional(lesson),
});

const scenarioKind = defineKind(
  { ...OURS, name: UNNAMED },
  objectOf({ spec: section(spec) }),
  ({ metadata, spec: { title, notes, events, expectations, lesson = null, ...settings } }, _, reading): Script => {
    const { fail, warn } = within(reading, 'spec');
    if (settings.duration > LIMITS.duration) fail(`is over the limit of ${LIMITS.duration / HOUR}h`, 'duration');
    if (settings.clusterAutoscaler['scan-interval'] === 0)
      fail('must be above 0', 'clusterAutoscaler', 'scan-interval');
    if ((settings.descheduler['descheduling-interval'] || SECOND) < SECOND)
      fail('must be 0s, or 1s or more', 'descheduler', 'descheduling-interval');
    if (settings.podTiming === 'probes')
      warn(
        'assumed',
        'Under podTiming: probes, each probe passes at its first chance. Its delay adds to podStartup, and a preStop sleep to podShutdown.',
        'podTiming',
      );
    if ((settings.controllerManager[SYNC_PERIOD] ?? SECOND) < SECOND)
      fail('must be 1s or more', 'controllerManager', SYNC_PERIOD);
    events.forEach(({ at }, index) => {
      if (at > settings.duration)
        warn(
          'slip',
          `This event never happens: the run ends at ${formatDuration(settings.duration)}.`,
          'events',
          index,
          'at',
        );
    });
    return {
      name: metadata.name || UNNAMED,
      title,
      notes,
      expectations,
      lesson,
      settings: {
        ...settings,
        ...versionSettings(settings.kubernetesVersion),
        startTime: reading.startTime,
        clusterAutoscaler: { ...DEFAULT_SETTINGS.clusterAutoscaler, ...settings.clusterAutoscaler },
        controllerManager: { ...DEFAULT_SETTINGS.controllerManager, ...settings.controllerManager },
        descheduler: { ...DEFAULT_SETTINGS.descheduler, ...settings.descheduler },
        karpenter: { ...DEFAULT_SETTINGS.karpenter, ...settings.karpenter },
      },
      events: eventsOf(events, within(reading, 'spec', 'events')),
    };
  },
);

export const scenario: typeof scenarioKind = {
  ...scenarioKind,
  // Counted before they are read, which for far too many would take long.
  read(written, reading) {
    const { length } = listAt(written, ['spec', 'events']);
    const points = listAt(written, ['spec', 'load']).reduce<number>(
      (sum, each) => sum + listAt(each, ['points']).length,
      0,
    );
    const { fail } = within(reading, 'spec');
    if (length > LIMITS.events) fail(`has ${length} entries, over the limit of ${LIMITS.events}`, 'events');
    else if (points > LIMITS.loadPoints)
      fail(`has ${points} points in all, over the limit of ${LIMITS.loadPoints}`, 'load');
    else return scenarioKind.read(written, reading);
    return undefined;
  },
};

import { refOf } from '../../kube/meta.ts';
import type { Scenario } from '../../kube/scenario.ts';
import {
  behavioursOf,
  changesBetween,
  isSimulated,
  versionsAfter,
  type Behaviour,
  type KubernetesVersion,
  type UnsimulatedChange,
} from '../../kube/versions.ts';
import type { Warning } from '../../scenario/loadResult.ts';
import { loadText, QuestionError, scenarioOf, type Runner } from '../runner.ts';
import { CHANGES } from './changes.ts';
import { effectsBetween, type Effect } from './effects.ts';
import type { Trace } from './trace.ts';

export interface UpgradeChange {
  readonly name: string;
  /** The first version that has it. */
  readonly version: KubernetesVersion;
  readonly title: string;
  readonly meaning: string;
  readonly simulated: boolean;
  /** How the run with it differs from the run without. */
  readonly effects: readonly Effect[];
}

/** What `skewlab upgrade --json` prints. */
export interface Upgrade {
  readonly from: KubernetesVersion;
  readonly to: KubernetesVersion;
  /** Those that touch the scenario, oldest first. */
  readonly changes: readonly UpgradeChange[];
  /** The titles of the others. */
  readonly untouched: readonly string[];
}

export interface UpgradeOptions {
  /** By default the scenario's version. */
  readonly from?: KubernetesVersion;
  /** By default the next after `from`. */
  readonly to?: KubernetesVersion;
}

interface Evidence {
  readonly warnings: readonly Warning[];
  readonly trace: Trace;
}

const withSpreadLabelKeys = ({ objects }: Scenario): Effect[] =>
  objects.flatMap((object) => {
    const rules = !object.owner && 'template' in object && 'spec' in object.template ? object.template.spec.spread : [];
    const keys = rules.flatMap(({ matchLabelKeys }) => matchLabelKeys);
    const after = `also has ${[...new Set(keys)].join(', ')}`;
    return keys.length > 0
      ? { object: refOf(object), what: 'a pod’s spread selector', before: 'as written', after }
      : [];
  });

/** Whether a change that no run can show bears on the scenario. */
const BEARS_ON: Record<UnsimulatedChange, (evidence: Evidence) => boolean> = {
  queueingHints: ({ trace }) => trace.events.some(({ reason }) => reason === 'FailedScheduling'),
  asyncPreemption: ({ trace }) => trace.events.some(({ reason }) => reason === 'Preempted'),
  statefulSetMaxUnavailable: ({ warnings }) =>
    warnings.some(
      ({ category, path }) =>
        category === 'notSimulated' && path.endsWith('updateStrategy.rollingUpdate.maxUnavailable'),
    ),
};

function versionsOf(scenario: Scenario, { from = scenario.settings.kubernetesVersion, to }: UpgradeOptions) {
  const later = versionsAfter(from);
  const target = to ?? later[0];
  if (!target) throw new QuestionError(`${from} is the newest version that Skewlab knows. Start from an older one.`);
  if (!later.includes(target)) throw new QuestionError(`An upgrade from ${from} needs a later version than ${target}.`);
  return { from, to: target };
}

/** Turns the newer version's behaviours on one after another, and compares each run with the one before. */
export async function upgrade(text: string, options: UpgradeOptions, runner: Runner): Promise<Upgrade> {
  const [scenario, loaded] = [scenarioOf(text), loadText(text)];
  const { from, to } = versionsOf(scenario, options);
  const between = changesBetween(from, to);
  const steps: Behaviour[] = between.map(({ name }) => name).filter(isSimulated);
  const behaviourSets = [behavioursOf(from)];
  for (const name of steps) behaviourSets.push({ ...behaviourSets.at(-1)!, [name]: true });
  runner.plan(behaviourSets.length);
  const traces = await runner.run(text, 'trace', behaviourSets);
  const evidence = { warnings: loaded.ok ? loaded.warnings : [], trace: traces[0]! };
  const judged = between.map(({ name, version }) => {
    const [title, meaning] = CHANGES[name];
    const change = { name, version, title, meaning, simulated: isSimulated(name), effects: [] };
    if (!isSimulated(name)) return { change, touches: BEARS_ON[name](evidence) };
    const step = steps.indexOf(name);
    const effects =
      name === 'mergesSpreadLabelKeys'
        ? withSpreadLabelKeys(scenario)
        : effectsBetween(traces[step]!, traces[step + 1]!);
    return { change: { ...change, effects }, touches: effects.length > 0 };
  });
  return {
    from,
    to,
    changes: judged.filter(({ touches }) => touches).map(({ change }) => change),
    untouched: judged.filter(({ touches }) => !touches).map(({ change }) => change.title),
  };
}

import { AUTOSCALER_FLAGS, KARPENTER_FLAGS, type Flag } from '../kube/flags.ts';
import { withoutPrefix } from '../kube/labels.ts';
import type { Summary } from '../kube/measures.ts';
import { refOf, type Ref } from '../kube/meta.ts';
import type { KubeObject } from '../kube/objects.ts';
import { boundFields, targetField } from '../kube/scalerFields.ts';
import { isScaler, type Scaler } from '../kube/scalers.ts';
import type { Scenario } from '../kube/scenario.ts';
import { formatDuration, MINUTE, type Millis } from '../kube/time.ts';
import { applyEdit } from '../scenario/edits/applyEdit.ts';
import { SETTINGS } from '../scenario/edits/events.ts';
import type { Path } from '../kube/written.ts';
import { loadText, QuestionError, scenarioOf, type Runner, type SeedOptions } from './runner.ts';
import { summarise } from './summary.ts';

export type SettingValue = string | number | boolean;

/** A field of an object, or of the Scenario. */
export interface Setting {
  readonly ref: Ref;
  readonly path: Path;
}

export interface SweepableSetting extends Setting {
  readonly label: string;
  /** A range worth trying, around the present value. */
  readonly values: readonly SettingValue[];
}

export interface SweepPoint {
  readonly value: SettingValue;
  readonly summary: Summary;
}

const MAX_SWEEP_VALUES = 50;

const distinct = (values: readonly number[]) => [...new Set(values)].sort((a, b) => a - b);
const aroundCount = (count: number) =>
  distinct([0.5, 0.75, 1, 1.5, 2, 3].map((factor) => Math.ceil((count || 4) * factor)));
const aroundSpan = (span: Millis) =>
  distinct([0.2, 0.5, 1, 2, 4].map((factor) => Math.ceil(((span || MINUTE) * factor) / 1000) * 1000)).map(
    formatDuration,
  );

function valuesOfFlag({ type, choices }: Flag, value: unknown): readonly SettingValue[] {
  if (choices) return choices;
  if (type === 'boolean') return [false, true];
  if (typeof value !== 'number') return [];
  if (type === 'duration') return aroundSpan(value);
  return type === 'number' && value <= 1 ? [0.2, 0.35, 0.5, 0.65, 0.8, 0.95] : value < 0 ? [] : aroundCount(value);
}

function flagSettings(
  section: string,
  table: Record<string, Flag>,
  values: Record<string, unknown>,
): SweepableSetting[] {
  return Object.entries(table).map(([name, flag]) => ({
    ref: SETTINGS,
    path: ['spec', section, name],
    label: name,
    values: valuesOfFlag(flag, values[name]),
  }));
}

function scalerFields(scaler: Scaler) {
  const { minReplicas, maxReplicas } = scaler;
  const [min, max] = boundFields(scaler);
  const targets = scaler.metrics.flatMap((metric, index) => {
    const field = targetField(scaler, index);
    const values = [0.5, 0.7, 0.85, 1, 1.2].map(
      (factor) => field?.valueOf(Number((metric.target * factor).toPrecision(2))) ?? '',
    );
    return field ? { label: `target of ${metric.loadName}`, path: field.path, values: [...new Set(values)] } : [];
  });
  return [
    { label: min, path: [min], values: aroundCount(minReplicas).filter((count) => count <= maxReplicas) },
    { label: max, path: [max], values: aroundCount(maxReplicas).filter((count) => count >= minReplicas) },
    ...targets,
  ];
}

function objectSettings(object: KubeObject): SweepableSetting[] {
  const setting = (label: string, path: Path, values: readonly SettingValue[]) => ({
    ref: refOf(object),
    path: ['spec', ...path],
    label: `${object.name}: ${label}`,
    values,
  });
  if (object.kind === 'NodeGroup')
    return [
      setting(
        'maxSize',
        ['maxSize'],
        aroundCount(object.maxSize).filter((size) => size >= Math.max(object.size, object.minSize)),
      ),
      setting('bootTime', ['bootTime'], aroundSpan(object.bootTime)),
    ];
  if (isScaler(object)) return scalerFields(object).map(({ label, path, values }) => setting(label, path, values));
  if (object.kind === 'NodePool')
    return [setting('consolidateAfter', ['disruption', 'consolidateAfter'], ['0s', '1m', '5m', '15m', '1h'])];
  if (object.kind !== 'Deployment' && object.kind !== 'StatefulSet') return [];
  const rules = object.template.spec.spread.flatMap(({ topologyKey, whenUnsatisfiable }, index) => {
    const [path, key] = [['template', 'spec', 'topologySpreadConstraints', index], withoutPrefix(topologyKey)];
    return [
      setting(`maxSkew by ${key}`, [...path, 'maxSkew'], [1, 2, 3, 4, 5]),
      ...(whenUnsatisfiable === 'DoNotSchedule'
        ? [setting(`minDomains by ${key}`, [...path, 'minDomains'], [1, 2, 3, 4])]
        : []),
    ];
  });
  const rolling =
    object.kind === 'Deployment' && object.strategy === 'RollingUpdate' ? ['maxSurge', 'maxUnavailable'] : [];
  return [
    ...rules,
    setting('replicas', ['replicas'], aroundCount(object.replicas)),
    ...rolling.map((field) => setting(field, ['strategy', 'rollingUpdate', field], [1, 2, 3, '50%', '100%'])),
  ];
}

/** The settings that the page offers; the command takes any field. */
export function sweepableSettings({ objects, settings }: Scenario): SweepableSetting[] {
  const rank = (object: KubeObject) =>
    isScaler(object) && settings.load.length > 0 ? 2 : Number('replicas' in object);
  const has = (kind: string) => objects.some((object) => object.kind === kind);
  return [
    ...objects.toSorted((a, b) => rank(b) - rank(a)).flatMap(objectSettings),
    { ref: SETTINGS, path: ['spec', 'podStartup'], label: 'podStartup', values: aroundSpan(settings.podStartup) },
    ...(has('NodeGroup') ? flagSettings('clusterAutoscaler', AUTOSCALER_FLAGS, settings.clusterAutoscaler) : []),
    ...(has('NodePool') ? flagSettings('karpenter', KARPENTER_FLAGS, settings.karpenter) : []),
  ].filter(({ values }) => values.length > 1);
}

/** As YAML would read it, for values that are typed or given on the command line. */
function parseValues(list: string): SettingValue[] {
  const words = list.split(/[\s,]+/).filter(Boolean);
  return words.map((word) =>
    /^-?\d+(\.\d+)?$/.test(word) ? Number(word) : word === 'true' || word === 'false' ? word === 'true' : word,
  );
}

export const withSetting = (text: string, { ref, path }: Setting, value: SettingValue): string =>
  applyEdit(text, { type: 'patch', ref, changes: [{ path, value }] });

/** A misspelt field only earns a warning, and a sweep of it would show that nothing matters. */
function slipsOf(text: string): string[] {
  const result = loadText(text);
  return result.ok ? result.warnings.map(({ path, message }) => `${path}: ${message}`) : [];
}

/** `values` is a list such as `1, 2, 3` or `5m 10m`. */
export async function sweep(
  text: string,
  options: SeedOptions<SweepPoint[]> & { setting: Setting; values: string },
  runner: Runner,
): Promise<SweepPoint[]> {
  const values = parseValues(options.values);
  if (values.length === 0 || values.length > MAX_SWEEP_VALUES)
    throw new QuestionError(`Give from 1 to ${MAX_SWEEP_VALUES} values.`);
  const variants = values.map((value) => ({ value, text: withSetting(text, options.setting, value) }));
  // A value that does not load should stop the sweep before the first run, not after most.
  const known = new Set(slipsOf(text));
  for (const variant of variants) {
    scenarioOf(variant.text);
    const slip = slipsOf(variant.text).find(
      (message) => !known.has(message) && message.includes(String(options.setting.path.at(-1))),
    );
    if (slip && variants.every((other) => slipsOf(other.text).includes(slip))) throw new QuestionError(slip);
  }
  runner.plan(values.length * options.seeds);
  const points: SweepPoint[] = [];
  for (const { value, text: variant } of variants) {
    const earlier = [...points];
    const onStep = (soFar: () => Summary) => options.onStep?.(() => [...earlier, { value, summary: soFar() }]);
    points.push({ value, summary: await summarise(variant, { seeds: options.seeds, onStep }, runner) });
  }
  return points;
}

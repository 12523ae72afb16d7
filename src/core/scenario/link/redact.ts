import { AUTOSCALER_FLAGS } from '../../kube/flags.ts';
import { updateSettings } from '../edits/events.ts';
import { updateObjects } from '../edits/objects.ts';
import { mapValues, textAt, withValue, type Path, type Written } from '../../kube/written.ts';
import { kindOf } from '../kinds/kinds.ts';
import type { Loaded } from '../loadResult.ts';

export interface LeftOut {
  /** Secrets and ignored objects, by kind. */
  readonly objects: ReadonlyMap<string, number>;
  readonly lastApplied: number;
  /** Environment values, commands and arguments. */
  readonly values: number;
}

const LAST_APPLIED = 'kubectl.kubernetes.io/last-applied-configuration';
const PLACEHOLDER = /^hidden-\d+$/;

function affectsRun(object: Written, kind: string, { loaded, ignored }: Loaded): boolean {
  if (kind === 'HorizontalPodAutoscaler' || (loaded.has(kind) && !ignored.has(kind))) return true;
  const isStatus = kind === 'ConfigMap' && textAt(object, ['metadata', 'name']) === 'cluster-autoscaler-status';
  return isStatus || kindOf({ ...object, kind }) !== undefined || textAt(object, ['apiVersion']) === 'skewlab/v1';
}

function mayBeSecret(path: Path): boolean {
  const [list, index, field] = path.slice(-3);
  if (field === 'value') return (list === 'env' || list === 'httpHeaders') && typeof index === 'number';
  return (index === 'command' || index === 'args') && typeof field === 'number';
}

const isKnownFlag = (word: string): boolean => {
  const name = /^--?([\w-]+)(=|$)/.exec(word)?.[1] ?? '';
  return name === 'nodes' || Object.hasOwn(AUTOSCALER_FLAGS, name);
};

/** The Cluster Autoscaler's own flags are settings of the run, so they stay. */
function isAutoscalerSetting(object: Written, path: Path): boolean {
  const [image, word] = [textAt(object, [...path.slice(0, -2), 'image']), textAt(object, path)];
  const previous = textAt(object, [...path.slice(0, -1), Number(path.at(-1)) - 1]);
  const isFlagValue = isKnownFlag(previous) && !previous.includes('=') && !word.startsWith('-');
  return (
    `${image} ${textAt(object, ['metadata', 'name'])}`.includes('cluster-autoscaler') &&
    (isKnownFlag(word) || isFlagValue || /^[\w./]*cluster-autoscaler$/.test(word))
  );
}

/** The text without what may be secret. It runs as the full text does. */
export function redact(text: string, result: Loaded): { text: string; leftOut: LeftOut } {
  const leftOut = { objects: new Map<string, number>(), lastApplied: 0, values: 0 };
  // Numbered, not hashed, since a short secret could be guessed from its hash.
  const placeholders = new Map<unknown, string>();
  const taken = new Set(text.match(/hidden-\d+/g));
  let [lastNumber, droppedDates] = [0, false];

  function placeholderFor(value: unknown): string {
    leftOut.values++;
    while (!placeholders.has(value))
      if (!taken.has(`hidden-${++lastNumber}`)) placeholders.set(value, `hidden-${lastNumber}`);
    return placeholders.get(value) as string;
  }

  function hide(object: Written, value: unknown, path: Path): unknown {
    if (path.at(-1) === LAST_APPLIED) {
      leftOut.lastApplied++;
      return undefined;
    }
    if (typeof value === 'object' || value === '' || !mayBeSecret(path)) return value;
    return PLACEHOLDER.test(textAt(value, [])) || isAutoscalerSetting(object, path) ? value : placeholderFor(value);
  }

  const redacted = updateObjects(text, '', (object, kind) => {
    if (affectsRun(object, kind, result))
      return mapValues(object, (value, path) => hide(object, value, path)) as Written;
    leftOut.objects.set(kind, (leftOut.objects.get(kind) ?? 0) + 1);
    droppedDates ||= textAt(object, ['metadata', 'creationTimestamp']) !== '';
    return null;
  });
  if (!droppedDates) return { text: redacted, leftOut };
  // Time 0 defaults to the newest object's date, and that object may be gone.
  const startTime = new Date(result.scenario.settings.startTime).toISOString();
  return {
    text: updateSettings(redacted, (scenario) => withValue(scenario, ['spec', 'startTime'], startTime)),
    leftOut,
  };
}

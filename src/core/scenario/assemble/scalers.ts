import type { Load } from '../../kube/load.ts';
import { ownerRefOf, parseRef, refOf, type Ref } from '../../kube/meta.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { isScaler, loadOf, readsLoad, requestOf, type Scaler } from '../../kube/scalers.ts';
import type { ReplicaRange, Settings } from '../../kube/scenario.ts';
import { formatDuration } from '../../kube/time.ts';
import { introducedIn } from '../../kube/versions.ts';
import { valueAt, type Path } from '../../kube/written.ts';
import type { Entry, FieldNote } from '../entries.ts';
import { didYouMean } from '../suggest.ts';
import { omitsReplicas, withReplicas } from './collect.ts';
import type { ScenarioDraft, Placed } from './draft.ts';

const scalersOf = (draft: ScenarioDraft): Placed<Scaler>[] => [
  ...draft.all('HorizontalPodAutoscaler'),
  ...draft.all('ScaledObject'),
];

/** Fills in the replicas that manifests leave to an autoscaler, and returns the bounds of those that no load drives. */
export function settleScalers(draft: ScenarioDraft, loads: readonly Load[]): Map<Ref, ReplicaRange> {
  const ranges = new Map<Ref, ReplicaRange>();
  const currents = new Map<Ref, unknown>();
  const made = new Set(
    draft
      .all('ScaledObject')
      .map(({ object }) => `HorizontalPodAutoscaler/${object.namespace}/${object.autoscalerName}`),
  );
  for (const { object, entry } of scalersOf(draft)) {
    const { kind, target: ref, minReplicas: min, maxReplicas: max } = object;
    if (kind === 'HorizontalPodAutoscaler') currents.set(ref, valueAt(entry.item.value, ['status', 'currentReplicas']));
    // KEDA makes its own HPA again.
    if (made.has(refOf(object)) || draft.objects.get(ownerRefOf(object) ?? '')?.object.kind === 'ScaledObject') {
      draft.objects.delete(refOf(object));
      continue;
    }
    const target = draft.objects.get(ref);
    if (!target) continue;
    if (!object.metrics.some((metric) => metric.window ?? loadOf(loads, ref, metric)))
      ranges.set(ref, { min: min || 1, max });
    if (!omitsReplicas(target)) continue;
    const current = Number(currents.get(ref) ?? 0);
    const replicas = current || min || 1;
    draft.objects.set(ref, withReplicas(target, replicas));
    if (current || min)
      draft.note(
        target.entry,
        'assumed',
        `${ref} has no replicas, so it takes its ${kind}’s ${current ? 'current count' : 'minimum'}, ${replicas}.`,
        'spec',
      );
  }
  return ranges;
}

type Say = (category: FieldNote['category'], message: string, ...path: Path) => void;

function checkMetrics(scaler: Scaler, target: KubeObject | undefined, settings: Settings, say: Say): void {
  const { kind, metrics, behavior } = scaler;
  const place = ['spec', kind === 'ScaledObject' ? 'triggers' : 'metrics'];
  const unfed = metrics.filter((metric) => !metric.window && !loadOf(settings.load, scaler.target, metric));
  if (unfed.length === metrics.length)
    say('assumed', `No load is given for a ${kind}’s metrics, so it only holds its minimum and maximum.`, ...place);
  else if (unfed.length > 0) {
    const names = unfed.map(({ loadName }) => loadName).join(' or ');
    say(
      'assumed',
      `No load is given for ${names}. As when a real metric fails, this ${kind} never scales down.`,
      ...place,
    );
  }
  if (
    !settings.behaviours.hpaTolerance &&
    (behavior?.scaleUp.tolerance ?? behavior?.scaleDown.tolerance ?? null) !== null
  )
    say(
      'slip',
      `Kubernetes ${settings.kubernetesVersion} drops an autoscaler’s own tolerance, which counts from ${introducedIn('hpaTolerance')}.`,
      'spec',
    );
  if (!target || !('minReady' in target)) return;
  for (const [index, metric] of metrics.entries()) {
    const { spec } = target.template;
    if (metric.type === 'ContainerResource' && !spec.containers.some(({ name }) => name === metric.subject))
      say(
        'slip',
        `The pods of ${target.name} have no container ${metric.subject}, so this metric fails.`,
        ...place,
        index,
      );
    const request = metric.targetType === 'Utilization' && !unfed.includes(metric) && requestOf(spec, metric);
    if (typeof request === 'string')
      say(
        'slip',
        `The container ${request} of ${target.name} requests no ${metric.name}. Unless admission gives it a request, this metric fails.`,
        ...place,
        index,
      );
  }
}

function checkLoad(load: Load, scalers: readonly Scaler[], known: ReadonlyMap<Ref, KubeObject>, end: number, say: Say) {
  const { workload, metric, points } = load;
  if (!known.has(workload)) {
    const alike = [...known.keys()].filter((ref) => parseRef(ref).kind === parseRef(workload).kind);
    const hint = alike.length < 1000 ? didYouMean(workload, alike) : '';
    return say('slip', `There is no ${workload}, so nothing serves this load.${hint}`, 'workload');
  }
  const metrics = scalers.flatMap((scaler) => (scaler.target === workload ? scaler.metrics : []));
  const names = metrics.flatMap(({ window, loadName }) => (window ? [] : [loadName]));
  if (!metrics.some((each) => readsLoad(each, load)))
    say(
      'slip',
      `No HorizontalPodAutoscaler or ScaledObject of ${workload} reads ${metric}, so this load changes no replicas.${names.length > 0 ? ` What is read: ${names.join(', ')}.` : ''}`,
      'metric',
    );
  if (points.length > 1 && (points[0]?.at ?? 0) >= end)
    say('slip', `This load never changes: the run ends at ${formatDuration(end)}.`, 'points');
}

/** Warns of autoscalers that have nothing to go by, and of load that nothing reads. */
export function checkScaling(draft: ScenarioDraft, scriptEntry: Entry | undefined, settings: Settings): void {
  const sayAt =
    (entry: Entry, ...prefix: Path): Say =>
    (category, message, ...path) =>
      draft.note(entry, category, message, ...prefix, ...path);
  const written = [...draft.objects.values()].map(({ object, entry }) => ({ object, say: sayAt(entry) }));
  const applied = (scriptEntry?.script?.events ?? []).flatMap(({ action, index }) =>
    scriptEntry && action.type === 'apply'
      ? [{ object: action.object, say: sayAt(scriptEntry, 'spec', 'events', index, 'apply') }]
      : [],
  );
  const all = [...written, ...applied].filter(({ object }) => object.kind !== 'Pod');
  const known = new Map(all.map(({ object }) => [refOf(object), object]));
  const firstOf = new Map<Ref, Ref>();
  for (const { object, say } of all) {
    if (!isScaler(object)) continue;
    const first = firstOf.get(object.target) ?? refOf(object);
    const slip = (message: string) => say('slip', message, 'spec', 'scaleTargetRef');
    const target = known.get(object.target);
    firstOf.set(object.target, first);
    if (!target) slip(`Its target ${object.target} is not in the scenario.`);
    else if (!('replicas' in target)) slip(`Its target ${object.target} has no replicas to scale.`);
    else if (first !== refOf(object))
      slip(`${first} has the same target. While both exist, neither follows its metrics.`);
    else checkMetrics(object, target, settings, say);
  }
  const scalers = all.map(({ object }) => object).filter(isScaler);
  if (scriptEntry)
    for (const [index, load] of settings.load.entries())
      checkLoad(load, scalers, known, settings.duration, sayAt(scriptEntry, 'spec', 'load', index));
}

import { isNodeClass, NODE_CLASS_CLOUDS, providerOf, type CloudName } from '../../kube/cloud.ts';
import { onDemand } from '../../kube/onDemand.ts';
import type { PodSpec } from '../../kube/pod.ts';
import { stringAt, textAt } from '../../kube/written.ts';
import type { Entry } from '../entries.ts';
import { alternativesOf, demandsOf } from '../import/demands.ts';
import type { ScenarioDraft, Placed } from './draft.ts';
import type { CloudChoice } from './managedCloud.ts';

const managed = onDemand(() => import('./managedCloud.ts'));

function cloudShownBy({ object, entry }: Placed): CloudName | undefined {
  if (isNodeClass(object)) return NODE_CLASS_CLOUDS[object.kind];
  if (entry.item.kind === 'ClusterConfig') return 'aws';
  if (object.kind !== 'Node' || !object.live) return undefined;
  return [...object.labels.keys(), stringAt(entry.item.value, ['spec', 'providerID'])].map(providerOf).find(Boolean);
}

const namesProvider = (spec: PodSpec) =>
  providerOf(spec.schedulerName) ?? alternativesOf(spec).some((all) => all.some(({ key }) => providerOf(key)));

/** Finds the scenario's cloud and adds what comes with it. A scenario with no sign of one loads none of their code. */
export function settleCloud(draft: ScenarioDraft, scriptEntry: Entry | undefined): CloudChoice {
  const { settings, events = [] } = scriptEntry?.script ?? {};
  // A list of its own, by which its runs find their shared catalogue.
  const prices = [...(settings?.prices ?? [])];
  const placed = [...draft.objects.values(), ...draft.rollouts.values()];
  for (const { action } of events)
    if (action.type === 'apply') placed.push({ object: action.object, entry: scriptEntry as Entry });
  let cloud = textAt(scriptEntry?.item.value, ['spec', 'cloud']) ? settings?.cloud : undefined;
  for (const each of placed) if (cloud === undefined) cloud = cloudShownBy(each);
  const matters =
    cloud ||
    prices.length > 0 ||
    placed.some(({ object }) => object.kind === 'NodePool') ||
    [...new Set(placed.flatMap(({ object }) => demandsOf(object).map(({ spec }) => spec)))].some(namesProvider);
  if (!matters) return { cloud: null, prices, flags: {}, machineKeys: [] };
  return managed().applyCloud(draft, placed, { cloud, prices }, scriptEntry);
}

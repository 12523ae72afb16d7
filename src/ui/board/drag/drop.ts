import { domainNoun, zoneOf } from '../../../core/kube/labels.ts';
import { parseRef } from '../../../core/kube/meta.ts';
import type { Cause } from '../../../core/scheduler/verdict.ts';
import type { BrokenSpread } from '../../../core/simulation/queries/drag.ts';
import { edit } from '../../state/edits.ts';
import { whenCurrent } from '../../state/engine.ts';
import { noticeOfChange, notify } from '../../state/notices.ts';
import { ask } from '../../state/query.ts';
import { useRun } from '../../state/run.ts';
import { longCause } from '../../wording/causes.ts';
import { columnsNow, zoneOfColumn } from '../columnModel.ts';
import { useGuide, type DropPlace } from '../guide.ts';
import { parsePlace, type PlaceId } from '../places.ts';
import { ruleCount } from '../podWords.ts';
import { perform, type BoardAction } from '../verbs/boardActions.ts';
import type { DragItem, DropVerdict } from './dragState.ts';

function dropPlaceOf(id: PlaceId): DropPlace {
  const place = parsePlace(id);
  if (place.kind === 'tray') return { node: null, zone: null };
  if (place.kind === 'column') return { node: null, zone: zoneOfColumn({ key: columnsNow()[0]?.key ?? '', ...place }) };
  const labels = useRun.getState().nodes.get(place.name)?.labels;
  return { node: place.name, zone: (labels && zoneOf(labels)) ?? null };
}

const skewSentence = ({ workload, topologyKey, domain, count, min, maxSkew }: BrokenSpread): string =>
  `${parseRef(workload).name} now has ${count} in ${domain} and ${min} in its emptiest ${domainNoun(topologyKey)}: ` +
  `skew ${count - min}, past maxSkew ${maxSkew}. Kubernetes does not rebalance running pods.`;

function whereItWent(key: string): string {
  const pod = useRun.getState().pods.get(key);
  if (!pod) return '';
  return pod.node === null ? 'No node takes it, so it waits.' : `It chose ${pod.node}.`;
}

/** A skew is told as it now is, with the pod in place, so that its numbers are those on the board. */
function describeBreach(cause: Cause): string {
  if (cause.type !== 'skew') return longCause(cause);
  const { key, domain, count, self, min, maxSkew } = cause;
  return `By ${domainNoun(key)}: ${count + self} in ${domain} − ${min} in the emptiest = skew ${count + self - min}, past maxSkew ${maxSkew}.`;
}

const breachSentence = (causes: readonly Cause[]): string =>
  `It breaks ${ruleCount(causes)} there, but stays, as with nodeName. ` + causes.map(describeBreach).join(' ');

/** Asked afresh, as the move may have let other pods be placed. */
async function rulesBrokenBy(pod: string): Promise<readonly Cause[]> {
  const { placement } = await ask('podPlacement', { pod });
  return placement && 'broken' in placement ? placement.broken : [];
}

async function reportMove(item: DragItem, { action, notice }: BoardAction): Promise<void> {
  const tell = noticeOfChange();
  await whenCurrent();
  if (useRun.getState().failure) return;
  const causes = action.type === 'movePod' && action.node !== null ? await rulesBrokenBy(action.pod) : [];
  const broken = await ask('brokenSpread', item.kind === 'pod' ? { pod: item.id } : { node: item.id });
  const told = causes.some((cause) => cause.type === 'skew' && cause.key === broken?.topologyKey);
  const sentences = [
    notice,
    action.type === 'movePod' && action.node === null && whereItWent(item.id),
    causes.length > 0 && breachSentence(causes),
    broken && !told && skewSentence(broken),
  ];
  tell(sentences.filter(Boolean).join(' '), { tone: causes.length > 0 || broken ? 'warn' : 'info' });
}

/** Does what the verdict promised, or says why not. Resolves when the board shows the result. */
export async function drop(item: DragItem, place: PlaceId, verdict: DropVerdict): Promise<void> {
  const { onPodDrop } = useGuide.getState();
  if (item.kind === 'pod' && onPodDrop) return onPodDrop(item.id, dropPlaceOf(place));
  const { effect, tone, explain } = verdict;
  if (!effect) {
    if (tone === 'bad') notify(explain(), { tone: 'bad' });
    return;
  }
  if (item.kind === 'fault') return perform(effect);
  if (await edit({ type: 'act', action: effect.action })) await reportMove(item, effect);
}

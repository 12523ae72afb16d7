import { instanceTypeOf, type Catalogue } from '../../catalogue/catalogue.ts';
import { capacityTypeOf } from '../../kube/capacityType.ts';
import type { OwnPrice } from '../../kube/cloud.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { NODE_GROUP, withLabels, type Labels } from '../../kube/labels.ts';
import type { Entry } from '../entries.ts';
import { didYouMean } from '../suggest.ts';
import { derived, type ScenarioDraft } from './draft.ts';

interface Priced {
  readonly labels: Labels;
  readonly entry: Entry;
}

/** Gives each group that has no price that of its instance type. Returns all that is priced by type. */
function priceGroups(draft: ScenarioDraft, catalogue: Catalogue): Priced[] {
  const nodes = draft.all('Node').map(({ object, entry }) => ({ labels: object.labels, entry }));
  const members = groupBy(nodes, ({ labels }) => labels.get(NODE_GROUP) ?? '');
  const byType = [...(members.get('') ?? [])];
  for (const { object, entry } of draft.all('NodeGroup')) {
    if (object.pricePerHour > 0) continue;
    const own = [
      { labels: withLabels(object.template.labels, object.lateLabels), entry },
      ...(members.get(object.name) ?? []),
    ].filter(({ labels }) => instanceTypeOf(labels));
    const pricePerHour = own[0] && catalogue.priceOf(own[0].labels);
    byType.push(...own);
    if (pricePerHour)
      draft.put(
        derived(object, String(pricePerHour), () => ({ ...object, pricePerHour, pricedByType: true })),
        entry,
      );
  }
  return byType.filter(({ labels }) => instanceTypeOf(labels));
}

/** Prices what the scenario leaves unpriced, and says where the prices come from and which are missing. */
export function settlePrices(draft: ScenarioDraft, catalogue: Catalogue, launching: Entry | undefined): void {
  const byType = priceGroups(draft, catalogue);
  const { title, priceList } = catalogue.list;
  if (!priceList) return;
  const unknown = byType.filter(({ labels }) => catalogue.priceOf(labels) === null);
  const names = [...new Set(unknown.map(({ labels }) => instanceTypeOf(labels)))];
  if (unknown[0])
    draft.note(
      unknown[0].entry,
      'notSimulated',
      `No price is known for ${names.join(', ')}, so costs leave those nodes out. Give one under prices.`,
      'metadata',
    );
  const listed = byType.filter(({ labels }) => {
    const name = instanceTypeOf(labels) ?? '';
    return catalogue.machine(name) && !catalogue.ownPrice(name, capacityTypeOf(labels));
  });
  const entry = launching ?? listed[0]?.entry;
  if (!entry) return;
  const { region, date, estimatedSpotShare } = priceList;
  const anySpot = launching ?? listed.some(({ labels }) => capacityTypeOf(labels) === 'spot');
  const spot = anySpot && estimatedSpotShare ? ` Spot is an estimate, at ${estimatedSpotShare * 100}% of that.` : '';
  draft.note(entry, 'assumed', `Prices are ${title}’s list prices in ${region} on ${date}.${spot}`, 'metadata');
}

export function checkOwnPrices(
  draft: ScenarioDraft,
  catalogue: Catalogue,
  prices: readonly OwnPrice[],
  entry: Entry,
): void {
  const known = new Set([
    ...catalogue.list.machines().map(({ name }) => name),
    ...draft.all('Node').flatMap(({ object }) => instanceTypeOf(object.labels) ?? []),
    ...draft.all('NodeGroup').flatMap(({ object }) => instanceTypeOf(object.template.labels) ?? []),
  ]);
  prices.forEach(({ instanceType: name }, index) => {
    const slip = draft.get('InstanceType', name)
      ? `The InstanceType ${name} is written out, so the prices of its offerings count instead.`
      : !known.has(name) && `Nothing is of the type ${name}, so this price is not used.${didYouMean(name, known)}`;
    if (slip) draft.note(entry, 'slip', slip, 'spec', 'prices', index, 'instanceType');
  });
}

import { Command, Option } from 'commander';
import { counted } from '../../core/analysis/words.ts';
import type { ListedPrice, Listing } from '../../core/catalogue/listing.ts';
import { CLOUD_NAMES, type CloudName } from '../../core/kube/cloud.ts';
import { DEFAULT_SETTINGS } from '../../core/kube/scenario.ts';
import { printJson } from '../json.ts';
import { table } from '../layout.ts';
import { requireScenario } from '../sources.ts';
import { print } from '../terminal.ts';

interface Options {
  readonly cloud?: CloudName;
  readonly search?: string;
  readonly json?: boolean;
}

const MARKS = { list: '', estimate: ' (estimate)', own: ' (yours)' };

const price = ({ pricePerHour, source }: ListedPrice) => `${pricePerHour}${MARKS[source]}`;
const gibibytes = (bytes: number) => `${Number((bytes / 2 ** 30).toFixed(1))}Gi`;

function describe({ title, priceList, machines }: Listing): string[] {
  const prices = priceList
    ? `Prices are dollars an hour in ${priceList.region} on ${priceList.date}, from ${priceList.source}.`
    : `For a real cloud’s, pass --cloud with one of ${CLOUD_NAMES.join(', ')}.`;
  const rows = machines.map(({ name, arch, cpus, memoryBytes, gpus, allocatable, maxDisks, onDemand, spot }) => [
    name,
    arch,
    cpus,
    gibibytes(memoryBytes),
    gpus || null,
    allocatable && `${allocatable.millicores}m, ${gibibytes(allocatable.memoryBytes)}`,
    allocatable?.pods,
    maxDisks,
    price(onDemand),
    price(spot),
  ]);
  return [
    `${title}: ${counted(machines.length, 'machine')}. ${prices}`,
    ...table(['TYPE', 'ARCH', 'CPU', 'MEMORY', 'GPU', 'ALLOCATABLE', 'PODS', 'DISKS', 'ON DEMAND', 'SPOT'], rows),
  ];
}

export const machinesCommand = new Command('machines')
  .description('list a cloud’s machines, with their room and prices')
  .argument('[file...]', 'a scenario, whose cloud and own prices then apply')
  .addOption(new Option('--cloud <name>', 'the cloud to list').choices(CLOUD_NAMES))
  .option('--search <words>', 'only those whose name or architecture holds each word')
  .option('--json', 'print one line of JSON, with each machine’s labels')
  .action(async (files: string[], options: Options) => {
    const [{ catalogueOf }, { listingOf }] = await Promise.all([
      import('../../core/catalogue/catalogue.ts'),
      import('../../core/catalogue/listing.ts'),
    ]);
    const settings = files.length > 0 ? (await requireScenario(files)).scenario.settings : DEFAULT_SETTINGS;
    const { cloud = settings.cloud, search, json } = options;
    const listing = listingOf(catalogueOf({ cloud, prices: settings.prices }), search);
    if (json) await printJson({ cloud, ...listing });
    else print(describe(listing));
  });

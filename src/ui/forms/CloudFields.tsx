import { useState } from 'react';
import type { ListedPrice } from '../../core/catalogue/listing.ts';
import { CLOUD_NAMES } from '../../core/kube/cloud.ts';
import { DataTable } from '../kit/DataTable.tsx';
import { FieldRow, Input } from '../kit/fields.tsx';
import { Note, Section, numeric } from '../kit/text.tsx';
import { useRecordQuery } from '../state/query.ts';
import { amount, plural } from '../wording/amounts.ts';
import { ListOf } from './controls/collections.tsx';
import { useField } from './controls/draft.tsx';
import { ChoiceField, NumberField, TextField } from './controls/scalars.tsx';

const MOST_ROWS = 40;
const MARKS = { list: '', estimate: '≈', own: '' };

const price = ({ pricePerHour, source }: ListedPrice) =>
  `${MARKS[source]}${pricePerHour}${source === 'own' ? ' (yours)' : ''}`;

export function CloudFields() {
  const [written] = useField('cloud');
  const [search, setSearch] = useState('');
  const cloud = written === 'none' ? null : CLOUD_NAMES.find((name) => name === written);
  const { title, priceList, machines = [] } = useRecordQuery('machines', { cloud, search }) ?? {};
  return (
    <>
      <ChoiceField
        at="cloud"
        label="Cloud"
        choices={[...CLOUD_NAMES, 'none']}
        fallback="as the objects show"
        hint="Chooses the machines and their prices, the built-in storage classes, and how nodes are upgraded."
      />
      <ListOf at="prices" label="Your own prices" noun="price" blank={{}}>
        <FieldRow>
          <TextField at="instanceType" label="Instance type" suggestions={machines.map(({ name }) => name)} />
          <ChoiceField at="capacityType" label="Bought" choices={['on-demand', 'spot']} fallback="on-demand" />
          <NumberField at="pricePerHour" label="$ an hour" />
        </FieldRow>
      </ListOf>
      <Section title={title ?? 'Machines'}>
        <Input
          type="search"
          aria-label="Find a machine"
          placeholder="Find a machine, as in m7g or arm64"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        {title && (
          <Note>
            {`${machines.length > MOST_ROWS ? `The first ${MOST_ROWS} of ` : ''}${plural(machines.length, 'machine')}. `}
            {priceList &&
              `Prices are dollars an hour in ${priceList.region} on ${priceList.date}, from ${priceList.source}. `}
            ≈ marks an estimate.
          </Note>
        )}
        <DataTable
          label="Machines"
          headings={['Type', 'Room for pods', ...numeric('Pods', 'Disks', 'On demand', 'Spot')]}
          rows={machines.slice(0, MOST_ROWS).map(({ name, gpus, allocatable: room, maxDisks, onDemand, spot }) => {
            const size = room
              ? `${amount('cpu', room.millicores)}, ${amount('memory', room.memoryBytes)}`
              : 'too small for a node';
            const withGpus = gpus > 0 ? `${size}, ${plural(gpus, 'GPU')}` : size;
            return [name, withGpus, room?.pods, maxDisks, price(onDemand), price(spot)];
          })}
        />
      </Section>
    </>
  );
}

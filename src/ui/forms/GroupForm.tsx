import { useState } from 'react';
import { GROUP_FLAGS } from '../../core/kube/flags.ts';
import { ZONE } from '../../core/kube/labels.ts';
import { freeName } from '../../core/kube/names.ts';
import { mappingAt, mapValues, textAt, withValue, type Written } from '../../core/kube/written.ts';
import type { Definition } from '../../core/scenario/edits/definitions.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import { Checkbox, FieldRow } from '../kit/fields.tsx';
import { Note } from '../kit/text.tsx';
import { useRun } from '../state/run.ts';
import { PairsField } from './controls/collections.tsx';
import { Draft, Within } from './controls/draft.tsx';
import { FlagFields } from './controls/FlagFields.tsx';
import { FormTabs } from './controls/FormTabs.tsx';
import { NODE_SIZE, SizeFields, NodeLabelsField, TaintsField } from './controls/placement.tsx';
import { ListField, NumberField, TextField } from './controls/scalars.tsx';
import { addOrSave, FormDialog, holdsFrom, replacing } from './FormDialog.tsx';
import { definitionOf, findDefinition, Loading } from './source.tsx';

const LABELS = ['spec', 'template', 'metadata', 'labels'];

const FIRST_GROUP = {
  spec: { minSize: 0, maxSize: 5, pricePerHour: 0.192, template: { metadata: {}, status: { allocatable: NODE_SIZE } } },
};

const NAME = ['metadata', 'name'];

function nameIn(zone: string): string {
  const names = useRun.getState().groups.map((group) => group.name);
  const stem = names.at(-1)?.replace(/-[^-]*$/, '') ?? 'general';
  return freeName([stem, zone.split('-').at(-1)?.toLowerCase()].filter(Boolean).join('-'), names);
}

/** The name that a new group is offered follows its zone, until another is typed. */
function namedForZone(before: Written, after: Written): Written {
  const [was, is] = [textAt(before, [...LABELS, ZONE]), textAt(after, [...LABELS, ZONE])];
  return was !== is && textAt(before, NAME) === nameIn(was) ? withValue(after, NAME, nameIn(is)) : after;
}

/** Like the last group, so that the two count as similar, but with one node in `zone`. */
export async function newGroup(zone: string): Promise<Written> {
  const { groups } = useRun.getState();
  const last = groups.at(-1);
  const model = (last && (await findDefinition(`NodeGroup/${last.name}`)))?.object ?? FIRST_GROUP;
  const moved = mapValues(withValue(model, ['spec', 'zones'], undefined), (value) =>
    value === last?.zones[0] ? zone : value,
  );
  const spec = mappingAt(withValue(moved, [...LABELS, ZONE], zone), ['spec']);
  const sizes = { minSize: Math.min(last?.minSize ?? 0, 1), size: 1 };
  return { apiVersion: 'skewlab/v1', kind: 'NodeGroup', metadata: { name: nameIn(zone) }, spec: { ...spec, ...sizes } };
}

/** The label changes that make sense for other groups too, which a zone does not. */
function sharedLabelChanges(before: Written, after: Written) {
  const [old, now] = [before, after].map((group) => new Map(Object.entries(mappingAt(group, LABELS))));
  return [...new Set([...(old?.keys() ?? []), ...(now?.keys() ?? [])])]
    .filter((key) => old?.get(key) !== now?.get(key) && !/(^|\/)zone$/.test(key))
    .map((key) => ({ path: [...LABELS, key], value: now?.get(key) }));
}

function ScalingFields() {
  return (
    <Within at="spec">
      <FieldRow>
        <NumberField at="minSize" label="Fewest nodes" fallback="0" hint="Scale-down stops here." />
        <NumberField at="maxSize" label="Most nodes" hint="Scale-up stops here." />
        <NumberField at="size" label="Nodes at the start" fallback="0" hint="Besides any written out." />
      </FieldRow>
      <FieldRow>
        <TextField
          as="duration"
          at="bootTime"
          label="Boot time"
          fallback="90s"
          hint="From the request to a Ready node."
        />
        <NumberField at="pricePerHour" label="Price an hour" fallback="0" hint="Of one node, in dollars." />
      </FieldRow>
      <ListField
        at="zones"
        label="Zones"
        fallback="that of its zone label"
        hint="With several, the cloud launches in the emptiest, while the autoscaler plans with the first."
      />
      <PairsField
        at="lateLabels"
        label="Late labels"
        hint="Its nodes get them, but the template for scaling from zero lacks them. $zone stands for the node’s zone."
      />
    </Within>
  );
}

function GroupDialog({ name, definition, reason }: { name: string | null; definition: Definition; reason?: string }) {
  const [draft, setDraft] = useState(definition.object);
  const [everyGroup, setEveryGroup] = useState(false);
  const [{ groups, scenario }] = useState(useRun.getState);
  const others = groups.filter((group) => group.name !== name);
  const ref = `NodeGroup/${name}`;
  const changes = sharedLabelChanges(definition.object, draft);

  function edits(): Edit[] {
    const shared =
      everyGroup && changes.length > 0
        ? others.map((group): Edit => ({ type: 'patch', ref: `NodeGroup/${group.name}`, changes }))
        : [];
    const written = textAt(draft, NAME);
    if (others.some((group) => group.name === written))
      throw new Error(`There is already a node group called ${written}.`);
    return [name === null ? { type: 'add', object: draft } : replacing(ref, draft), ...shared];
  }

  const nodes = (
    <>
      {name === null && <TextField at={NAME} label="Name" hint="Its nodes are NAME-1, NAME-2 and so on." />}
      <SizeFields at={['spec', 'template', 'status']} />
      <NodeLabelsField at={LABELS} hint="Every node of the group gets them." />
      {others.length > 0 && changes.length > 0 && (
        <Checkbox checked={everyGroup} onChange={setEveryGroup}>
          Apply {changes.length === 1 ? 'this label’s change' : `these ${changes.length} labels’ changes`} to every
          group
        </Checkbox>
      )}
      <TaintsField at={['spec', 'template', 'spec', 'taints']} />
    </>
  );
  const options = (
    <Within at={['spec', 'options']}>
      <Note>For this group only, in place of the autoscaler’s flags.</Note>
      <FlagFields flags={GROUP_FLAGS} inherited={scenario?.settings.clusterAutoscaler} />
    </Within>
  );
  return (
    <FormDialog
      tabbed
      title={name === null ? 'Add a node group' : `Node group ${name}`}
      description={
        name === null
          ? 'A cloud’s scaling group, which the Cluster Autoscaler grows and shrinks.'
          : (reason ?? holdsFrom(definition))
      }
      {...addOrSave(name && ref, edits)}
    >
      <Draft value={draft} onChange={(next) => setDraft(name === null ? namedForZone(draft, next) : next)}>
        <FormTabs
          tabs={[
            { value: 'nodes', label: 'Its nodes', content: nodes },
            { value: 'scaling', label: 'Scaling', content: <ScalingFields /> },
            { value: 'options', label: 'Autoscaler options', content: options },
          ]}
        />
      </Draft>
    </FormDialog>
  );
}

/** The first zone that no group serves, if there is one. */
function likeliestZone(): string {
  const { zones, groups } = useRun.getState();
  return zones.find((zone) => !groups.some((group) => group.zones.includes(zone))) ?? zones[0] ?? 'zone-a';
}

export function GroupForm({ group, reason }: { group: string | null; reason?: string }) {
  const load = async () =>
    group === null ? { object: await newGroup(likeliestZone()), event: null } : definitionOf(`NodeGroup/${group}`);
  return (
    <Loading load={load}>
      {(definition) => <GroupDialog name={group} definition={definition} reason={reason} />}
    </Loading>
  );
}

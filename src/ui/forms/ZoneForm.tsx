import { useState } from 'react';
import { ZONE } from '../../core/kube/labels.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import { Field, Input, Select } from '../kit/fields.tsx';
import { Note } from '../kit/text.tsx';
import { useRun } from '../state/run.ts';
import { FormDialog } from './FormDialog.tsx';
import { newGroup } from './GroupForm.tsx';
import { newNode } from './NodeForm.tsx';
import { settingEdit } from './settingEdit.ts';

const CONTENTS = [
  { value: 'group', label: 'A node group with one node' },
  { value: 'node', label: 'One node' },
  { value: 'nothing', label: 'Nothing' },
] as const;

/** `zone-d` after `zone-c`, and `eu-west-1c` after `eu-west-1b`. */
function nextZone(zones: readonly string[]): string {
  const stem = /^(.*[\d-])[a-z]$/.exec(zones.at(-1) ?? '')?.[1] ?? 'zone-';
  return (
    Array.from('abcdefghijklmnopqrstuvwxyz', (letter) => stem + letter).find((name) => !zones.includes(name)) ?? ''
  );
}

export function ZoneForm({ zone }: { zone: string | null }) {
  const [{ zones, groups, scenario }] = useState(useRun.getState);
  const [typed, setTyped] = useState(zone ?? nextZone(zones));
  const [contents, setContents] = useState<(typeof CONTENTS)[number]['value']>(groups.length > 0 ? 'group' : 'node');

  async function edits(): Promise<Edit[]> {
    const name = typed.trim();
    if (name === '') throw new Error('A zone needs a name.');
    if (name !== zone && zones.includes(name)) throw new Error(`There is already a zone called ${name}.`);
    if (zone !== null) return [{ type: 'renameZone', zone, to: name }];
    if (contents === 'group') return [{ type: 'add', object: await newGroup(name) }];
    if (contents === 'node') return [{ type: 'add', object: newNode(new Map([[ZONE, name]])) }];
    return [settingEdit(['zones'], [...(scenario?.settings.zones ?? []), name])];
  }

  return (
    <FormDialog
      title={zone === null ? 'Add a zone' : `Zone ${zone}`}
      submit={{ label: zone === null ? 'Add' : 'Rename', edits }}
      remove={zone !== null && { type: 'renameZone', zone, to: null }}
    >
      <Field
        label="Name"
        hint={
          zone === null
            ? `The value of its nodes’ ${ZONE} label.`
            : 'Nodes, groups, rules and events all follow a new name.'
        }
      >
        <Input value={typed} onChange={({ target }) => setTyped(target.value)} />
      </Field>
      {zone === null ? (
        <Field label="It starts with" hint="To the scheduler, a zone with no node does not exist.">
          <Select value={contents} options={CONTENTS} onChange={setContents} />
        </Field>
      ) : (
        <Note>Removing it also removes its events, and the nodes and groups that are only there.</Note>
      )}
    </FormDialog>
  );
}

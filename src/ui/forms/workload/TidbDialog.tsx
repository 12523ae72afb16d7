import { useState } from 'react';
import { parseRef, type Ref } from '../../../core/kube/meta.ts';
import type { Definition } from '../../../core/scenario/edits/definitions.ts';
import { valueAt } from '../../../core/kube/written.ts';
import { FieldRow } from '../../kit/fields.tsx';
import { Section } from '../../kit/text.tsx';
import { Draft, Within } from '../controls/draft.tsx';
import { NumberField, TextField } from '../controls/scalars.tsx';
import { addOrSave, FormDialog, holdsFrom, replacing } from '../FormDialog.tsx';

const COMPONENTS = [
  ['pd', 'PD'],
  ['tikv', 'TiKV'],
  ['tidb', 'TiDB'],
] as const;

/** Its StatefulSets are the operator's, so they are changed through it. */
export function TidbDialog({ cluster, definition }: { cluster: Ref; definition: Definition }) {
  const [draft, setDraft] = useState(definition.object);
  return (
    <FormDialog
      title={`TidbCluster ${parseRef(cluster).name}`}
      description={holdsFrom(definition)}
      {...addOrSave(cluster, () => [replacing(cluster, draft)])}
    >
      <Draft value={draft} onChange={setDraft}>
        <TextField
          at={['spec', 'schedulerName']}
          label="Scheduler"
          fallback="default-scheduler"
          suggestions={['tidb-scheduler']}
          hint="tidb-scheduler adds TiDB’s HA rule."
        />
        {COMPONENTS.filter(([field]) => valueAt(definition.object, ['spec', field])).map(([field, title]) => (
          <Section key={field} title={title}>
            <Within at={['spec', field]}>
              <FieldRow>
                <NumberField at="replicas" label={`${title} replicas`} />
                <TextField at={['requests', 'cpu']} label="CPU request" fallback="none" />
                <TextField at={['requests', 'memory']} label="Memory request" fallback="none" />
              </FieldRow>
            </Within>
          </Section>
        ))}
      </Draft>
    </FormDialog>
  );
}

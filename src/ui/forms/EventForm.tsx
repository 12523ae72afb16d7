import { useEffect, useState } from 'react';
import type { Action, ScenarioEvent } from '../../core/kube/scenario.ts';
import { formatDuration, parseDuration } from '../../core/kube/time.ts';
import { listAt, mapValues, textAt, type Written } from '../../core/kube/written.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import { Field, FieldRow, Select, TextArea } from '../kit/fields.tsx';
import { usePlayback } from '../state/playback.ts';
import { warnIfPastTheEnd } from '../state/runLength.ts';
import { select } from '../state/view.ts';
import { callWorker } from '../state/workerClient.ts';
import { Draft, Within } from './controls/draft.tsx';
import { TextField } from './controls/scalars.tsx';
import { EVENT_KINDS, namesOnBoard } from './eventKinds.tsx';
import { FormDialog } from './FormDialog.tsx';
import styles from './forms.module.css';
import { definitionOf, Loading } from './source.tsx';

const TYPES = Object.keys(EVENT_KINDS) as Action['type'][];
const TYPE_OPTIONS = TYPES.map((value) => ({ value, label: EVENT_KINDS[value].label }));

const now = () => formatDuration(usePlayback.getState().time);

type Find = (() => ScenarioEvent) | null;

interface EventDialogProps {
  /** Null for a new event. */
  find: Find;
  event: Written;
  /** The object of an `apply`. */
  yaml?: string;
  /** A title, for a form that keeps to one kind of event. */
  only?: string;
}

function EventDialog({ find, event, yaml: firstYaml = '', only }: EventDialogProps) {
  const [names] = useState(namesOnBoard);
  const [draft, setDraft] = useState(event);
  const [yaml, setYaml] = useState(firstYaml);
  const [type, setType] = useState(TYPES.find((each) => each in event) ?? 'scale');
  const { meaning, fields } = EVENT_KINDS[type];
  const timeField = <TextField as="duration" at="at" label="At" hint="From the start, such as 5m30s or 5:30." />;

  function chooseType(chosen: Action['type']) {
    setType(chosen);
    setDraft({ at: draft.at, [chosen]: EVENT_KINDS[chosen].blank(names) });
  }

  const onDone = () => warnIfPastTheEnd(parseDuration(textAt(draft, ['at'])) ?? 0);

  async function edits(): Promise<Edit[]> {
    const action = type === 'apply' ? await callWorker((api) => api.readYaml(yaml)) : (draft[type] ?? {});
    // The copy leaves out the fields that are undefined.
    const written = mapValues({ ...draft, [type]: action }, (value) => value) as Written;
    return [{ event: written, ...(find ? { type: 'replaceEvent', index: find().index } : { type: 'addEvent' }) }];
  }

  return (
    <FormDialog
      title={only ?? (find === null ? 'Add an event' : 'Change the event')}
      description={only && meaning}
      submit={{ label: find === null ? 'Add' : 'Save', edits, onDone }}
      remove={find !== null && (() => ({ type: 'removeEvent', index: find().index }))}
    >
      <Draft value={draft} onChange={setDraft}>
        {!only && (
          <FieldRow>
            <Field label="What happens" hint={meaning}>
              <Select value={type} options={TYPE_OPTIONS} onChange={chooseType} />
            </Field>
            {timeField}
          </FieldRow>
        )}
        <Within key={type} at={type}>
          {fields(names)}
        </Within>
        {only && timeField}
        {type === 'apply' && (
          <Field label="The object, as YAML">
            <TextArea rows={14} className={styles.code} value={yaml} onChange={({ target }) => setYaml(target.value)} />
          </Field>
        )}
      </Draft>
    </FormDialog>
  );
}

async function startOf(find: Find): Promise<{ event: Written; yaml?: string }> {
  if (find === null) return { event: { at: now(), scale: EVENT_KINDS.scale.blank(namesOnBoard()) } };
  const event = listAt((await definitionOf('Scenario')).object, ['spec', 'events'])[find().index] as Written;
  return { event, yaml: event.apply ? await callWorker((api) => api.printYaml(event.apply)) : '' };
}

export function EventForm({ find }: { find: Find }) {
  return <Loading load={() => startOf(find)}>{(start) => <EventDialog find={find} {...start} />}</Loading>;
}

export function ReplacementForm({ form, nodeGroup }: { form: 'replaceNodes' | 'retireNodes'; nodeGroup: string }) {
  // Selects the group, since the inspector shows a replacement's progress there.
  useEffect(() => select(`NodeGroup/${nodeGroup}`), [nodeGroup]);
  return <EventDialog find={null} event={{ at: now(), [form]: { nodeGroup } }} only={EVENT_KINDS[form].label} />;
}

export function FaultForm({ zone, nodeGroup }: { zone?: string; nodeGroup?: string }) {
  const cloudFault = { kind: 'stockout', zone, nodeGroup, for: '30m' };
  return <EventDialog find={null} event={{ at: now(), cloudFault }} only="Start a cloud fault" />;
}

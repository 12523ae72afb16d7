import { Plus, Trash2 } from 'lucide-react';
import { useState, type ChangeEvent, type SubmitEvent } from 'react';
import { BOUNDS, type Bound } from '../../core/kube/expectation.ts';
import { Button, IconButton } from '../kit/Button.tsx';
import { Field, Input, Select } from '../kit/fields.tsx';
import { Callout, Code, Note, Section } from '../kit/text.tsx';
import { edit, tryEdit } from '../state/edits.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { BOUND_CHOICES } from '../wording/bounds.ts';
import { addExpectation, removeExpectation } from './expectationEdits.ts';
import Judgements from './Judgements.tsx';
import styles from './questions.module.css';

const BY_LABELS = 'selector';
const WHENS = [
  { value: 'end', label: 'At the end' },
  { value: 'always', label: 'Always' },
  { value: 'at', label: 'At a time' },
];

function NewExpectation() {
  const workloads = useRun((run) => run.workloads);
  const [draft, setDraft] = useState({
    bound: 'skewAtMost' as Bound,
    value: '1',
    workload: useView.getState().workload ?? '',
    within: '',
    selector: '',
    when: 'end',
    time: '10m',
    seeds: '20',
  });
  const [refusal, setRefusal] = useState<string>();
  const set = (change: Partial<typeof draft>) => setDraft({ ...draft, ...change });
  const typed = (name: keyof typeof draft) => ({
    value: draft[name],
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) => set({ [name]: target.value }),
  });
  const ofLoad = BOUNDS[draft.bound] === 'load';
  const ofPods = ofLoad || BOUNDS[draft.bound] === 'pods';
  const subjects = [
    ...workloads.map(({ ref, label }) => ({ value: ref, label })),
    { value: '', label: 'All pods' },
    // A load belongs to a workload, so labels cannot name one.
    ...(ofLoad ? [] : [{ value: BY_LABELS, label: 'Pods with labels…' }]),
  ];
  const subject = ofLoad && draft.workload === BY_LABELS ? (workloads[0]?.ref ?? '') : draft.workload;
  const byLabels = ofPods && subject === BY_LABELS;
  const finishes = draft.bound.endsWith('Finishes');
  const whens = WHENS.filter(({ value }) => !finishes || value !== 'always');
  const when = whens.some(({ value }) => value === draft.when) ? draft.when : 'end';
  const add = async (event: SubmitEvent) => {
    event.preventDefault();
    const workload = ofPods && subject && { workload: subject.replace('/default/', '/') };
    const value = draft.value.trim();
    const written = {
      ...(byLabels ? { selector: draft.selector } : workload),
      [draft.bound]: finishes ? draft.within.trim() || true : /^[\d.]+$/.test(value) ? Number(value) : value,
      when: when === 'at' ? draft.time : when,
      seeds: Number(draft.seeds),
    };
    setRefusal((await tryEdit(addExpectation(written)))?.message);
  };
  return (
    <form className={styles.form} onSubmit={(event) => void add(event)}>
      <Field label="Must hold">
        <Select
          value={draft.bound}
          options={BOUND_CHOICES}
          onChange={(bound) =>
            set({
              bound,
              ...((bound === 'shortAtMost') !== (draft.bound === 'shortAtMost') && {
                value: bound === 'shortAtMost' ? '30s' : '1',
              }),
            })
          }
        />
      </Field>
      {finishes ? (
        <Field label="Within">
          <Input size={8} placeholder="any time" {...typed('within')} />
        </Field>
      ) : (
        <Field label={/^(ready|pending)/.test(draft.bound) ? 'Value, or %' : 'Value'}>
          <Input required size={6} {...typed('value')} />
        </Field>
      )}
      {ofPods && (
        <Field label="For">
          <Select value={subject} options={subjects} onChange={(workload) => set({ workload })} />
        </Field>
      )}
      {byLabels && (
        <Field label="Labels">
          <Input required size={14} placeholder="tier=front" {...typed('selector')} />
        </Field>
      )}
      <Field label="When">
        <Select value={when} options={whens} onChange={(when) => set({ when })} />
      </Field>
      {when === 'at' && (
        <Field label="At">
          <Input required size={6} {...typed('time')} />
        </Field>
      )}
      <Field label="Over seeds">
        <Input type="number" required min={1} {...typed('seeds')} />
      </Field>
      <Button type="submit" variant="primary" icon={Plus}>
        Add
      </Button>
      {refusal && <Callout tone="bad">{refusal}</Callout>}
    </form>
  );
}

export function Expectations() {
  const count = useRun(({ scenario }) => scenario?.expectations.length ?? 0);
  return (
    <div className={styles.column}>
      <div className={styles.controls}>
        <p>State what must hold. It is kept in the scenario, and judged again after every change.</p>
      </div>
      {count > 0 && (
        <Judgements
          actions={(index) => (
            <IconButton
              small
              icon={Trash2}
              label="Remove this expectation"
              onClick={() => void edit(removeExpectation(index))}
            />
          )}
        />
      )}
      <NewExpectation />
      <Section title="Guard a chart in CI">
        <Code>helm template . | skewlab check --strict - cluster.yaml</Code>
        <Note>
          It exits with 1 on a failure, and prints a link to the failing seed and moment. With --strict, anything that
          is not simulated fails too.
        </Note>
      </Section>
    </div>
  );
}

import { Plus, Trash2 } from 'lucide-react';
import { useState, type SubmitEvent } from 'react';
import type { Bound } from '../../core/kube/expectation.ts';
import { Button, IconButton } from '../kit/Button.tsx';
import { Field, Input, Select } from '../kit/fields.tsx';
import { Callout, Code, Note, Section } from '../kit/text.tsx';
import { edit, tryEdit } from '../state/edits.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import Judgements from './Judgements.tsx';
import styles from './questions.module.css';

const BOUNDS: readonly { value: Bound; label: string }[] = [
  { value: 'skewAtMost', label: 'Skew at most' },
  { value: 'domainsAtLeast', label: 'Domains used at least' },
  { value: 'readyAtLeast', label: 'Ready at least' },
  { value: 'pendingAtMost', label: 'Pending at most' },
  { value: 'nodesAtMost', label: 'Nodes at most' },
  { value: 'costAtMost', label: 'Cost an hour at most' },
];
const WHENS = [
  { value: 'end', label: 'At the end' },
  { value: 'always', label: 'Always' },
  { value: 'at', label: 'At a time' },
];

const setExpectation = (index: number, value: unknown) =>
  ({ type: 'patch', ref: 'Scenario', changes: [{ path: ['spec', 'expectations', index], value }] }) as const;

function NewExpectation({ index }: { index: number }) {
  const workloads = useRun((run) => run.workloads);
  const [draft, setDraft] = useState({
    bound: 'skewAtMost' as Bound,
    value: '1',
    workload: useView.getState().workload ?? '',
    when: 'end',
    time: '10m',
    seeds: '20',
  });
  const [refusal, setRefusal] = useState<string>();
  const set = (change: Partial<typeof draft>) => setDraft({ ...draft, ...change });
  const ofCluster = draft.bound === 'nodesAtMost' || draft.bound === 'costAtMost';
  const add = async (event: SubmitEvent) => {
    event.preventDefault();
    const workload = !ofCluster && draft.workload && { workload: draft.workload.replace('/default/', '/') };
    const written = {
      ...workload,
      [draft.bound]: Number(draft.value),
      when: draft.when === 'at' ? draft.time : draft.when,
      seeds: Number(draft.seeds),
    };
    setRefusal((await tryEdit(setExpectation(index, written)))?.message);
  };
  return (
    <form className={styles.form} onSubmit={(event) => void add(event)}>
      <Field label="Must hold">
        <Select value={draft.bound} options={BOUNDS} onChange={(bound) => set({ bound })} />
      </Field>
      <Field label="Value">
        <Input
          type="number"
          required
          min={0}
          step="any"
          value={draft.value}
          onChange={({ target }) => set({ value: target.value })}
        />
      </Field>
      {!ofCluster && (
        <Field label="For">
          <Select
            value={draft.workload}
            options={[
              ...workloads.map(({ ref, name }) => ({ value: ref, label: name })),
              { value: '', label: 'All pods' },
            ]}
            onChange={(workload) => set({ workload })}
          />
        </Field>
      )}
      <Field label="When">
        <Select value={draft.when} options={WHENS} onChange={(when) => set({ when })} />
      </Field>
      {draft.when === 'at' && (
        <Field label="At">
          <Input required size={6} value={draft.time} onChange={({ target }) => set({ time: target.value })} />
        </Field>
      )}
      <Field label="Over seeds">
        <Input
          type="number"
          required
          min={1}
          value={draft.seeds}
          onChange={({ target }) => set({ seeds: target.value })}
        />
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
              onClick={() => void edit(setExpectation(index, undefined))}
            />
          )}
        />
      )}
      <NewExpectation index={count} />
      <Section title="Guard a chart in CI">
        <Code>helm template . | skewlab check - cluster.yaml</Code>
        <Note>It exits with 1 on a failure, and prints a link to the failing seed and moment.</Note>
      </Section>
    </div>
  );
}

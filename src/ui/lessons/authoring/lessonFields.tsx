import { useState } from 'react';
import { BOUNDS, type Bound } from '../../../core/kube/expectation.ts';
import { listAt, mappingAt, scalarText } from '../../../core/kube/written.ts';
import { ListOf } from '../../forms/controls/collections.tsx';
import { useField, Within, type At } from '../../forms/controls/draft.tsx';
import { ChoiceField, ListField, NumberField, ProseField, TextField } from '../../forms/controls/scalars.tsx';
import { Checkbox, Field, FieldRow, Select, TextArea } from '../../kit/fields.tsx';
import { BOUND_CHOICES } from '../../wording/bounds.ts';

interface Offers {
  workloads: readonly string[];
}

/** A list of sentences, one to a line. */
export function LinesField({ at, label, hint }: { at: At; label: string; hint?: string }) {
  const [value, set] = useField(at);
  const [typed, setTyped] = useState<string | null>(null);
  function type(text: string) {
    const lines = text.split('\n').flatMap((line) => line.trim() || []);
    setTyped(text);
    set(lines.length > 0 ? lines : undefined);
  }
  return (
    <Field label={label} hint={hint}>
      <TextArea
        rows={3}
        spellCheck
        value={typed ?? listAt(value, []).map(scalarText).join('\n')}
        onBlur={() => setTyped(null)}
        onChange={({ target }) => type(target.value)}
      />
    </Field>
  );
}

function PredictionFields() {
  const [[choices], [pod]] = [useField('choices'), useField('pod')];
  return (
    <>
      {pod === undefined && <LinesField at="choices" label="Choices" hint="One to a line." />}
      <FieldRow>
        {pod === undefined ? (
          <ChoiceField at="answer" label="Right answer" choices={listAt(choices, []).map(scalarText)} />
        ) : (
          <TextField at="answer" label={`Where ${scalarText(pod)} goes`} />
        )}
        <TextField as="duration" at="watch" label="Then play until" />
      </FieldRow>
      <ProseField at="because" label="Why" rows={2} />
    </>
  );
}

export function StepFields({ workloads }: Offers) {
  const [predict, setPredict] = useField('predict');
  // Unticking the box keeps the prediction here, so that ticking it again restores what was typed.
  const [setAside, putAside] = useState<unknown>({ choices: ['Yes', 'No'], answer: 'Yes' });
  function ask(asks: boolean) {
    if (!asks) putAside(predict);
    setPredict(asks ? setAside : undefined);
  }
  return (
    <>
      <ProseField at="say" label="What it says" rows={2} />
      <FieldRow>
        <TextField as="duration" at="at" label="At" fallback="as the last step left it" />
        <TextField at="point" label="Outline" fallback="such as Zone/zone-a" />
        <TextField at="select" label="Explain" fallback="such as Pod/web-1-3" />
      </FieldRow>
      <Checkbox checked={predict !== undefined} onChange={ask}>
        Ask for a prediction
      </Checkbox>
      {predict !== undefined && (
        <Within at="predict">
          <PredictionFields />
        </Within>
      )}
      <ListOf
        at="facts"
        label="Facts"
        hint="What the words claim. Each is checked against the run."
        noun="fact"
        blank={{}}
        boxed
      >
        <ChoiceField at="workload" label="Of" choices={workloads} fallback="all pods" />
        <FieldRow>
          <NumberField at="ready" label="Ready" />
          <NumberField at="pending" label="Pending" />
          <NumberField at="nodes" label="Nodes" />
        </FieldRow>
        <FieldRow>
          <TextField as="numbers" at="counts" label="Pods in each domain" fallback="fullest first: 3, 3, 2" />
          <TextField at="event" label="An event says" />
        </FieldRow>
      </ListOf>
    </>
  );
}

function ConditionFields({ workloads }: Offers) {
  const [value, set] = useField([]);
  const written = mappingAt(value, []);
  const [chosen, choose] = useState<Bound>('pendingAtMost');
  const bound = BOUND_CHOICES.find((each) => each.value in written)?.value ?? chosen;
  const takesWorkload = (each: Bound) => BOUNDS[each] === 'pods' || BOUNDS[each] === 'load';
  function change(next: Bound) {
    const { workload, when, seeds } = written;
    const limit = next.endsWith('Finishes') || (next === 'shortAtMost' ? '30s' : 1);
    choose(next);
    set({ ...(takesWorkload(next) && { workload }), [next]: limit, when, seeds });
  }
  return (
    <>
      <FieldRow>
        <Field label="Must hold">
          <Select value={bound} options={BOUND_CHOICES} onChange={change} />
        </Field>
        {written[bound] !== true && <NumberField at={bound} label="Value" />}
      </FieldRow>
      <FieldRow>
        {takesWorkload(bound) && <ChoiceField at="workload" label="For" choices={workloads} fallback="all pods" />}
        <TextField as="duration" at="when" label="When" fallback="end" suggestions={['end', 'always']} />
      </FieldRow>
    </>
  );
}

export function GoalFields({ workloads }: Offers) {
  return (
    <Within at={['lesson', 'goal']}>
      <ProseField at="say" label="The task" rows={2} />
      <FieldRow>
        <TextField as="duration" at="at" label="The learner acts at" fallback="as the steps left it" />
        <TextField as="duration" at="by" label="Judged up to" />
      </FieldRow>
      <ListOf
        at="expectations"
        label="Conditions"
        hint="Any fix that meets them all passes."
        noun="condition"
        blank={{ pendingAtMost: 0 }}
        boxed
      >
        <ConditionFields workloads={workloads} />
      </ListOf>
      <ListField at={['keep', 'objects']} label="Objects that must stay" hint="So that deleting one solves nothing." />
      <ListOf at={['keep', 'rules']} label="Rules that must stay" noun="rule" blank={{ workload: workloads[0] }} boxed>
        <ChoiceField at="workload" label="Of" choices={workloads} />
        <FieldRow>
          <TextField at="key" label="Topology key" fallback="any" />
          <ChoiceField at="hard" label="Must be hard" choices={[false, true]} fallback={false} />
        </FieldRow>
      </ListOf>
    </Within>
  );
}

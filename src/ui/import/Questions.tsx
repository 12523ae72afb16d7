import { useId } from 'react';
import type { ImportChoices } from '../../core/scenario/import/importFiles.ts';
import type { NamespaceQuestion } from '../../core/scenario/import/questions.ts';
import type { Preview } from '../../worker/importApi.ts';
import { Checkbox, Field, Input } from '../kit/fields.tsx';
import { Note, Section } from '../kit/text.tsx';
import { useRun } from '../state/run.ts';
import { listOf, plural } from '../wording/amounts.ts';
import { Bounds } from './Bounds.tsx';
import styles from './import.module.css';
import { countedKinds } from './kindWords.ts';

interface Choosing {
  choices: ImportChoices;
  onChoose: (change: Partial<ImportChoices>) => void;
}

function Mode({ choices, onChoose }: Choosing) {
  const title = useRun(({ scenario }) => scenario?.title);
  const name = useId();
  const modes = [
    ['add', title ? `Add to “${title}”` : 'Add to the current scenario', 'An object of the same name is updated.'],
    ['replace', 'Replace it', 'Undo brings it back.'],
  ] as const;
  return (
    <div role="radiogroup" aria-label="Where it goes" className={styles.modes}>
      {modes.map(([mode, label, hint]) => (
        <label key={mode}>
          <input type="radio" name={name} checked={choices.mode === mode} onChange={() => onChoose({ mode })} />
          <span>
            {label} <small>{hint}</small>
          </span>
        </label>
      ))}
    </div>
  );
}

function Namespace({ question, choices, onChoose }: Choosing & { question: NamespaceQuestion }) {
  const [first, ...others] = question.objects;
  const list = useId();
  const subject = others.length > 0 ? `${first} and ${plural(others.length, 'other')} name` : `${first} names`;
  return (
    <Field
      label="Namespace"
      hint={`${subject} no namespace. Over a live workload of the same name, a manifest rolls out.`}
    >
      <Input
        list={list}
        value={choices.namespace ?? question.choices[0]}
        placeholder={question.choices[0]}
        onChange={({ target }) => onChoose({ namespace: target.value.trim() })}
      />
      <datalist id={list}>
        {question.choices.map((choice) => (
          <option key={choice} value={choice} />
        ))}
      </datalist>
    </Field>
  );
}

export function Questions({
  preview,
  onValidity,
  ...choosing
}: Choosing & { preview: Preview | null; onValidity: (valid: boolean) => void }) {
  const { choices, onChoose } = choosing;
  const { starter, namespaceQuestion, boundsQuestions = [] } = preview ?? {};
  return (
    <div className={styles.questions}>
      <Mode {...choosing} />
      {namespaceQuestion && <Namespace question={namespaceQuestion} {...choosing} />}
      {starter && (
        <div>
          <Checkbox checked={choices.starter ?? starter.taken} onChange={(taken) => onChoose({ starter: taken })}>
            Add a starter cluster
          </Checkbox>
          <Note>
            What the pods ask for and would not find: {listOf(countedKinds(starter.adds))}. Sizes and prices are
            guesses.
          </Note>
        </div>
      )}
      {boundsQuestions.length > 0 && (
        <Section title="How far may each node group scale?">
          <Bounds questions={boundsQuestions} onAnswers={(bounds) => onChoose({ bounds })} onValidity={onValidity} />
        </Section>
      )}
    </div>
  );
}

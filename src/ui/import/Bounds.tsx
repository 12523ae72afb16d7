import { useEffect, useState } from 'react';
import { LIMITS } from '../../core/kube/limits.ts';
import type { BoundsAnswer, BoundsQuestion } from '../../core/scenario/import/questions.ts';
import { Input } from '../kit/fields.tsx';
import { Headings, Note, numeric, Table } from '../kit/text.tsx';
import styles from './import.module.css';

type Typed = ReadonlyMap<string, { readonly least?: string; readonly most?: string }>;

interface BoundsProps {
  questions: readonly BoundsQuestion[];
  onAnswers: (answers: BoundsAnswer[]) => void;
  onValidity: (valid: boolean) => void;
}

/** A bound that is left empty is the group's size now. */
const answersOf = (questions: readonly BoundsQuestion[], typed: Typed): BoundsAnswer[] =>
  questions.flatMap(({ group, size }) => {
    const { least, most } = typed.get(group) ?? {};
    return least || most ? { group, minSize: Number(least || size), maxSize: Number(most || size) } : [];
  });

const isWrong = ({ minSize, maxSize }: BoundsAnswer) => !(minSize <= maxSize && maxSize <= LIMITS.nodes);

export function Bounds({ questions, onAnswers, onValidity }: BoundsProps) {
  const [typed, setTyped] = useState<Typed>(new Map());
  const wrong = answersOf(questions, typed).find(isWrong);
  const valid = !wrong;
  useEffect(() => {
    onValidity(valid);
    return () => onValidity(true);
  }, [valid, onValidity]);

  const field = ({ group, size }: BoundsQuestion, bound: 'least' | 'most', label: string) => (
    <td data-number>
      <Input
        className={styles.bound}
        aria-label={`${label} of ${group}`}
        aria-invalid={wrong?.group === group}
        inputMode="numeric"
        placeholder={String(size)}
        value={typed.get(group)?.[bound] ?? ''}
        onChange={({ target }) => {
          if (!/^\d*$/.test(target.value)) return;
          const next = new Map(typed).set(group, { ...typed.get(group), [bound]: target.value });
          setTyped(next);
          onAnswers(answersOf(questions, next).filter((answer) => !isWrong(answer)));
        }}
      />
    </td>
  );
  return (
    <>
      <Table label="Bounds of node groups">
        <Headings of={['Group', ...numeric('Nodes', 'Minimum', 'Maximum')]} />
        <tbody>
          {questions.map((question) => (
            <tr key={question.group}>
              <th scope="row">{question.group}</th>
              <td data-number>{question.size}</td>
              {field(question, 'least', 'Minimum')}
              {field(question, 'most', 'Maximum')}
            </tr>
          ))}
        </tbody>
      </Table>
      {wrong ? (
        <p role="alert" className={styles.wrong}>
          The maximum of {wrong.group} must be from its minimum to {LIMITS.nodes.toLocaleString('en')}.
        </p>
      ) : (
        <Note>The files do not say. A group that you leave empty keeps its size.</Note>
      )}
    </>
  );
}

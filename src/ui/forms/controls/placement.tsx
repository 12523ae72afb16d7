import { useState, type ReactNode } from 'react';
import { CAPACITY_TYPE, HOSTNAME, INSTANCE_TYPE, ZONE } from '../../../core/kube/labels.ts';
import { withValue } from '../../../core/kube/written.ts';
import { FieldRow } from '../../kit/fields.tsx';
import { useLoaded } from '../../kit/useLoaded.ts';
import { useRun } from '../../state/run.ts';
import { callWorker } from '../../state/workerClient.ts';
import { ListOf, PairsField } from './collections.tsx';
import { useField, Within, type At } from './draft.tsx';
import { ChoiceField, ListField, NumberField, TextField } from './scalars.tsx';

export const EFFECTS = ['NoSchedule', 'PreferNoSchedule', 'NoExecute'];

/** The usual keys, then those that the cluster's nodes and groups have. */
export function useNodeLabelKeys(): readonly string[] {
  return useState(() => {
    const { nodes, groups } = useRun.getState();
    const present = [...groups, ...nodes.values()].flatMap(({ labels }) => [...labels.keys()]);
    return [...new Set([ZONE, HOSTNAME, INSTANCE_TYPE, CAPACITY_TYPE, ...present])];
  })[0];
}

const findWantedLabels = () => callWorker((api) => api.wantedLabels());

export function NodeLabelsField({ at, hint }: { at: At; hint: string }) {
  return (
    <PairsField
      at={at}
      label="Labels"
      hint={hint}
      keys={useNodeLabelKeys()}
      offers={useLoaded(findWantedLabels).value}
    />
  );
}

export function TaintsField({
  at,
  label = 'Taints',
  hint = 'Only pods that tolerate them may come.',
}: {
  at: At;
  label?: string;
  hint?: string;
}) {
  return (
    <ListOf at={at} label={label} hint={hint} noun="taint" blank={{ effect: 'NoSchedule' }}>
      <FieldRow>
        <TextField at="key" label="Key" />
        <TextField at="value" label="Value" fallback="none" />
        <ChoiceField at="effect" label="Effect" choices={EFFECTS} />
      </FieldRow>
    </ListOf>
  );
}

interface ExpressionProps {
  operators: readonly string[];
  keys?: readonly string[];
  children?: ReactNode;
}

export function ExpressionFields({ operators, keys, children }: ExpressionProps) {
  const [expression, set] = useField([]);
  const [operator] = useField('operator');
  const takesValues = (name: unknown) => name !== 'Exists' && name !== 'DoesNotExist';
  const choose = (chosen: string) =>
    set(
      withValue(takesValues(chosen) ? expression : withValue(expression, ['values'], undefined), ['operator'], chosen),
    );
  return (
    <FieldRow>
      <TextField at="key" label="Key" suggestions={keys} />
      <ChoiceField at="operator" label="Operator" choices={operators} onChoose={choose} />
      {takesValues(operator) && <ListField at="values" label="Values" fallback="a, b" />}
      {children}
    </FieldRow>
  );
}

export function ExpressionsField({ at, label, ...expression }: ExpressionProps & { at: At; label: string }) {
  return (
    <ListOf at={at} label={label} noun="expression" blank={{ operator: 'In' }}>
      <ExpressionFields {...expression} />
    </ListOf>
  );
}

export const NODE_SIZE = { cpu: '4', memory: '16Gi', pods: '110' };

/** A Node's `status`. Whichever of allocatable and capacity is written is the one edited. */
export function SizeFields({ at }: { at: readonly string[] }) {
  const [[allocatable], [capacity]] = [useField([...at, 'allocatable']), useField([...at, 'capacity'])];
  const [field] = useState(capacity && !allocatable ? 'capacity' : 'allocatable');
  return (
    <Within at={[...at, field]}>
      <FieldRow>
        <TextField at="cpu" label="CPU" hint="What its pods may request." />
        <TextField at="memory" label="Memory" hint="Such as 16Gi." />
        <NumberField at="pods" label="Pods" hint="The most that it holds." />
      </FieldRow>
    </Within>
  );
}

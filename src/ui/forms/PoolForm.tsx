import { useState } from 'react';
import { CAPACITY_TYPE, INSTANCE_TYPE, ZONE } from '../../core/kube/labels.ts';
import { freeName } from '../../core/kube/names.ts';
import { POOL_OPERATORS } from '../../core/kube/selector.ts';
import { textAt, type Written } from '../../core/kube/written.ts';
import type { Definition } from '../../core/scenario/edits/definitions.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import { FieldRow } from '../kit/fields.tsx';
import { useRun } from '../state/run.ts';
import { ListOf } from './controls/collections.tsx';
import { Draft, Within } from './controls/draft.tsx';
import { FormTabs } from './controls/FormTabs.tsx';
import { ExpressionFields, NodeLabelsField, TaintsField } from './controls/placement.tsx';
import { ChoiceField, ListField, NumberField, TextField } from './controls/scalars.tsx';
import { addOrSave, FormDialog, holdsFrom, replacing } from './FormDialog.tsx';
import { definitionOf, Loading } from './source.tsx';

const NODE_SPEC = ['spec', 'template', 'spec'];
const REQUIREMENT_KEYS = [
  ZONE,
  CAPACITY_TYPE,
  INSTANCE_TYPE,
  'kubernetes.io/arch',
  ...['category', 'family', 'generation', 'size', 'cpu', 'memory'].map((key) => `karpenter.k8s.aws/instance-${key}`),
];

function newPool(): Written {
  const { pools, zones } = useRun.getState();
  const requirements = [
    { key: CAPACITY_TYPE, operator: 'In', values: ['on-demand'] },
    ...(zones.length > 0 ? [{ key: ZONE, operator: 'In', values: zones }] : []),
  ];
  const nodeClassRef = { group: 'karpenter.k8s.aws', kind: 'EC2NodeClass', name: 'default' };
  const metadata = {
    name: freeName(
      'default',
      pools.map(({ name }) => name),
    ),
  };
  return {
    apiVersion: 'karpenter.sh/v1',
    kind: 'NodePool',
    metadata,
    spec: { template: { spec: { nodeClassRef, requirements } } },
  };
}

function LaunchFields({ named }: { named: boolean }) {
  return (
    <>
      {named && <TextField at={['metadata', 'name']} label="Name" hint="Its nodes are NAME-1, NAME-2 and so on." />}
      <ListOf
        at={[...NODE_SPEC, 'requirements']}
        label="Requirements"
        hint="What it may launch. minValues is how many values a launch must leave open."
        noun="requirement"
        blank={{ operator: 'In' }}
      >
        <ExpressionFields operators={POOL_OPERATORS} keys={REQUIREMENT_KEYS}>
          <NumberField at="minValues" label="minValues" fallback="none" />
        </ExpressionFields>
      </ListOf>
      <FieldRow>
        <TextField at={['spec', 'limits', 'cpu']} label="CPU limit" fallback="none" hint="Of all its nodes together." />
        <TextField at={['spec', 'limits', 'memory']} label="Memory limit" fallback="none" hint="Such as 400Gi." />
        <NumberField at={['spec', 'weight']} label="Weight" fallback="0" hint="Heavier pools go first." />
      </FieldRow>
    </>
  );
}

function NodeFields() {
  return (
    <>
      <NodeLabelsField at={['spec', 'template', 'metadata', 'labels']} hint="Every node of the pool gets them." />
      <TaintsField at={[...NODE_SPEC, 'taints']} />
      <TaintsField
        at={[...NODE_SPEC, 'startupTaints']}
        label="Start-up taints"
        hint="They go once the node has started, so pods need not tolerate them."
      />
      <FieldRow>
        <TextField
          as="duration"
          at={[...NODE_SPEC, 'expireAfter']}
          label="Expire after"
          fallback="720h"
          hint="The age at which a node goes, or Never."
        />
        <TextField
          as="duration"
          at={[...NODE_SPEC, 'terminationGracePeriod']}
          label="Longest drain"
          fallback="no limit"
          hint="After this, its pods go whatever protects them."
        />
      </FieldRow>
    </>
  );
}

function DisruptionFields() {
  return (
    <Within at={['spec', 'disruption']}>
      <FieldRow>
        <ChoiceField
          at="consolidationPolicy"
          label="Consolidate"
          choices={['WhenEmptyOrUnderutilized', 'WhenEmpty']}
          fallback="WhenEmptyOrUnderutilized"
          hint="Which nodes may be removed or replaced."
        />
        <TextField
          as="duration"
          at="consolidateAfter"
          label="Consolidate after"
          fallback="0s"
          hint="Since a pod last came or went, or Never."
        />
      </FieldRow>
      <ListOf
        boxed
        at="budgets"
        label="Budgets"
        hint="How many nodes may be disrupted at once. With none, 10%."
        noun="budget"
        blank={{ nodes: '10%' }}
      >
        <FieldRow>
          <TextField at="nodes" label="Nodes" hint="A count, or a share such as 10%." />
          <ListField at="reasons" label="Reasons" fallback="all" hint="Empty, Drifted, Underutilized." />
        </FieldRow>
        <FieldRow>
          <TextField at="schedule" label="Schedule" fallback="always" hint="When it starts to apply: cron, in UTC." />
          <TextField as="duration" at="duration" label="Duration" hint="How long it then applies." />
        </FieldRow>
      </ListOf>
    </Within>
  );
}

function PoolDialog({ name, definition, reason }: { name: string | null; definition: Definition; reason?: string }) {
  const [draft, setDraft] = useState(definition.object);
  const ref = `NodePool/${name}`;
  function edits(): Edit[] {
    const written = textAt(draft, ['metadata', 'name']);
    if (name !== null) return [replacing(ref, draft)];
    if (useRun.getState().pools.some((pool) => pool.name === written))
      throw new Error(`There is already a NodePool called ${written}.`);
    return [{ type: 'add', object: draft }];
  }
  return (
    <FormDialog
      tabbed
      title={name === null ? 'Add a NodePool' : `NodePool ${name}`}
      description={
        name === null
          ? 'Karpenter launches the cheapest node that suits both the pool and the waiting pods.'
          : (reason ?? holdsFrom(definition))
      }
      {...addOrSave(name && ref, edits)}
    >
      <Draft value={draft} onChange={setDraft}>
        <FormTabs
          tabs={[
            { value: 'launches', label: 'Launches', content: <LaunchFields named={name === null} /> },
            { value: 'nodes', label: 'Its nodes', content: <NodeFields /> },
            { value: 'disruption', label: 'Disruption', content: <DisruptionFields /> },
          ]}
        />
      </Draft>
    </FormDialog>
  );
}

export function PoolForm({ pool, reason }: { pool: string | null; reason?: string }) {
  const load = async () => (pool === null ? { object: newPool(), event: null } : definitionOf(`NodePool/${pool}`));
  return (
    <Loading load={load}>{(definition) => <PoolDialog name={pool} definition={definition} reason={reason} />}</Loading>
  );
}

import { useState } from 'react';
import { HOSTNAME, NODE_GROUP, ZONE, type Labels } from '../../core/kube/labels.ts';
import { textAt, withValue, type Written } from '../../core/kube/written.ts';
import type { Definition } from '../../core/scenario/edits/definitions.ts';
import { usePlayback } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { Draft } from './controls/draft.tsx';
import { NODE_SIZE, SizeFields, NodeLabelsField, TaintsField } from './controls/placement.tsx';
import { TextField } from './controls/scalars.tsx';
import { addOrSave, applyingNow, clockNow, FormDialog, holdsFrom, replacing } from './FormDialog.tsx';
import { GroupForm } from './GroupForm.tsx';
import { PoolForm } from './PoolForm.tsx';
import { definitionOf, findDefinition, Loading } from './source.tsx';

const NAME = ['metadata', 'name'];

const withHostname = (node: Written): Written => withValue(node, ['metadata', 'labels', HOSTNAME], textAt(node, NAME));

export function newNode(labels: Labels): Written {
  const { nodes, zones } = useRun.getState();
  let number = 1;
  while (nodes.has(`node-${number}`)) number++;
  const metadata = { name: `node-${number}`, labels: { [ZONE]: zones[0] ?? 'zone-a', ...Object.fromEntries(labels) } };
  return withHostname({ apiVersion: 'v1', kind: 'Node', metadata, status: { allocatable: NODE_SIZE } });
}

function NodeFields({ named }: { named?: boolean }) {
  return (
    <>
      {named && <TextField at={NAME} label="Name" hint={`It is also the node’s ${HOSTNAME} label.`} />}
      <SizeFields at={['status']} />
      <NodeLabelsField at={['metadata', 'labels']} hint="What selectors, affinity and spread rules look at." />
      <TaintsField at={['spec', 'taints']} />
    </>
  );
}

function NewNode({ labels }: { labels: Labels }) {
  const [draft, setDraft] = useState(() => withValue(newNode(labels), ['metadata', 'labels', HOSTNAME], undefined));
  function finished(): Written {
    if (useRun.getState().nodes.has(textAt(draft, NAME)))
      throw new Error(`There is already a node called ${textAt(draft, NAME)}.`);
    return withHostname(draft);
  }
  const later = usePlayback.getState().time > 0;
  return (
    <FormDialog
      title="Add a node"
      description="A node in no group is never removed by an autoscaler."
      submit={{ label: later ? 'Add from the start' : 'Add', edits: () => [{ type: 'add', object: finished() }] }}
      other={later && { label: `Add now, at ${clockNow()}`, edits: () => [applyingNow(finished())] }}
    >
      <Draft value={draft} onChange={setDraft}>
        <NodeFields named />
      </Draft>
    </FormDialog>
  );
}

function WrittenNode({ name, definition }: { name: string; definition: Definition }) {
  const [draft, setDraft] = useState(definition.object);
  const ref = `Node/${name}`;
  return (
    <FormDialog
      title={`Node ${name}`}
      description={holdsFrom(definition)}
      {...addOrSave(ref, () => [replacing(ref, draft)])}
    >
      <Draft value={draft} onChange={setDraft}>
        <NodeFields />
      </Draft>
    </FormDialog>
  );
}

export function NodeForm({ node, labels = new Map() }: { node: string | null; labels?: Labels }) {
  const [view] = useState(() => useRun.getState().nodes.get(node ?? ''));
  if (node === null) return <NewNode labels={labels} />;
  const group = view?.group ?? null;
  const reason = `${node} was made from this template, so it changes with it.`;
  return (
    <Loading load={() => (group === null ? definitionOf : findDefinition)(`Node/${node}`)}>
      {(definition) => {
        if (definition) return <WrittenNode name={node} definition={definition} />;
        return view?.labels.has(NODE_GROUP) ? (
          <GroupForm group={group} reason={reason} />
        ) : (
          <PoolForm pool={group} reason={reason} />
        );
      }}
    </Loading>
  );
}

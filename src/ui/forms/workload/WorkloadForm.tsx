import { useState, type ReactNode } from 'react';
import { SAFE_TO_EVICT } from '../../../core/kube/labels.ts';
import { parseRef, refOf, type Ref } from '../../../core/kube/meta.ts';
import { freeName } from '../../../core/kube/names.ts';
import { STARTUP_ANNOTATION } from '../../../core/kube/pod.ts';
import { textAt, valueAt, withValue, type Written } from '../../../core/kube/written.ts';
import type { Definition } from '../../../core/scenario/edits/definitions.ts';
import type { Edit } from '../../../core/scenario/edits/edit.ts';
import { Field, FieldRow, Input, Select } from '../../kit/fields.tsx';
import { usePlayback } from '../../state/playback.ts';
import { useRun } from '../../state/run.ts';
import { useView } from '../../state/view.ts';
import { whenCurrent } from '../../state/engine.ts';
import { Draft, Within } from '../controls/draft.tsx';
import { FormTabs } from '../controls/FormTabs.tsx';
import { ChoiceField, NumberField, TextField } from '../controls/scalars.tsx';
import { applyingNow, clockNow, FormDialog, holdsFrom, replacing, type FormAction } from '../FormDialog.tsx';
import { definitionOf, Loading } from '../source.tsx';
import { kindChanger, NEW_KINDS, newWorkload, ownSelector, renamer, templatePath, withNewRule } from './blanks.ts';
import { budgetEdits, companionsOf, namespaceOf, type Companions } from './companions.ts';
import { BudgetFields, JobFields, RequestFields, rollsOut, StrategyFields } from './lifecycle.tsx';
import { AffinityFields, EndInView, NodeRuleFields, SpreadFields } from './rules.tsx';
import { TidbDialog } from './TidbDialog.tsx';
import { missingClasses, VolumesFields } from './volumes.tsx';

const REPLICAS = ['spec', 'replicas'];

interface IdentityFieldsProps {
  draft: Written;
  onName: (name: string) => void;
  onKind: (kind: string) => void;
}

function IdentityFields({ draft, onName, onKind }: IdentityFieldsProps) {
  return (
    <FieldRow>
      <Field label="Name">
        <Input value={textAt(draft, ['metadata', 'name'])} onChange={({ target }) => onName(target.value.trim())} />
      </Field>
      <Field label="Kind">
        <Select value={textAt(draft, ['kind'])} options={NEW_KINDS} onChange={onKind} />
      </Field>
      <TextField at={['metadata', 'namespace']} label="Namespace" fallback="default" />
    </FieldRow>
  );
}

/** An `apply` replaces the replicas too, so it carries today's count unless the form changed that. */
function rolledOut(ref: Ref, before: Written, draft: Written): Written {
  const replicas = useRun.getState().workloadByRef.get(ref)?.replicas ?? null;
  const untouched = replicas !== null && valueAt(before, REPLICAS) === valueAt(draft, REPLICAS);
  return withValue(untouched ? withValue(draft, REPLICAS, replicas) : draft, ['status'], undefined);
}

interface WorkloadDialogProps {
  /** Null for a new one. */
  target: Ref | null;
  definition: Definition;
  companions: Companions;
  addRule?: boolean;
}

function WorkloadDialog({ target, definition, companions, addRule }: WorkloadDialogProps) {
  const [draft, setDraft] = useState(addRule ? withNewRule(definition.object) : definition.object);
  const [rename] = useState(renamer);
  const [asKind] = useState(kindChanger);
  const [budget, setBudget] = useState(companions.budget?.spec ?? null);
  const [priority, setPriority] = useState<Written>({ value: 1000 });
  const kind = target ? parseRef(target).kind : textAt(draft, ['kind']);
  const name = textAt(draft, ['metadata', 'name']);
  const ref = refOf({ kind, namespace: namespaceOf(draft), name });
  const podSpec = [...templatePath(kind), 'spec'];
  const classAt = [...podSpec, 'priorityClassName'];
  const priorityClass = textAt(draft, classAt);
  const isNewClass = !['', textAt(definition.object, classAt), ...companions.priorityClasses].includes(priorityClass);

  const action = (label: string, main: () => Edit): FormAction => ({
    label,
    edits() {
      if (!target && useRun.getState().workloadByRef.has(ref))
        throw new Error(`There is already a ${kind} called ${name}.`);
      const classes = missingClasses(definition.object, draft, companions.storageClasses);
      if (isNewClass)
        classes.push({
          apiVersion: 'scheduling.k8s.io/v1',
          kind: 'PriorityClass',
          metadata: { name: priorityClass },
          ...priority,
        });
      return [
        main(),
        ...classes.map((object): Edit => ({ type: 'add', object })),
        ...budgetEdits(draft, companions, budget),
      ];
    },
    onDone: () => void whenCurrent().then(() => kind !== 'CronJob' && useView.setState({ workload: ref })),
  });
  const { time } = usePlayback.getState();
  const submit = target
    ? action('Save', () => replacing(ref, draft))
    : action(time > 0 ? 'Add from the start' : 'Add', () => ({ type: 'add', object: draft }));
  const other = target
    ? rollsOut(kind) &&
      (definition.event?.at ?? -1) < time &&
      action(`Roll out now, at ${clockNow()}`, () => applyingNow({ ...rolledOut(ref, definition.object, draft), kind }))
    : time > 0 && action(`Add now, at ${clockNow()}`, () => applyingNow(draft));

  const inPodSpec = (fields: ReactNode) => <Within at={podSpec}>{fields}</Within>;
  const basics = (
    <>
      {!target && (
        <IdentityFields
          draft={draft}
          onName={(typed) => setDraft(rename(draft, typed))}
          onKind={(chosen) => setDraft(asKind(draft, chosen))}
        />
      )}
      {['Deployment', 'StatefulSet', 'ReplicaSet'].includes(kind) && (
        <NumberField at={REPLICAS} label="Replicas" fallback="1" hint="How many pods it starts with." />
      )}
      {kind === 'Job' && <JobFields />}
      {kind === 'CronJob' && (
        <TextField at={['spec', 'schedule']} label="Schedule" hint="Minute, hour, day, month and weekday." />
      )}
      {inPodSpec(<RequestFields />)}
      <FieldRow>
        <TextField
          at={classAt}
          label="Priority class"
          fallback="the default"
          suggestions={companions.priorityClasses}
          hint="A higher priority can preempt. A new name adds a class."
        />
        {isNewClass && (
          <Draft value={priority} onChange={setPriority}>
            <NumberField at="value" label="Its priority" hint="Pods with no class have 0." />
          </Draft>
        )}
        <TextField
          at={[...templatePath(kind), 'metadata', 'annotations', STARTUP_ANNOTATION]}
          as="duration"
          label="Start-up time"
          fallback="the scenario’s"
          hint="From bound to Ready, or never, or crash."
        />
      </FieldRow>
    </>
  );
  const disruption = (
    <>
      {rollsOut(kind) && (
        <Within at="spec">
          <StrategyFields kind={kind} />
        </Within>
      )}
      <BudgetFields spec={budget} onChange={setBudget} />
      <ChoiceField
        at={[...templatePath(kind), 'metadata', 'annotations', SAFE_TO_EVICT]}
        label="Safe to evict"
        choices={['true', 'false']}
        fallback="unset"
        hint="Whether the Cluster Autoscaler may evict its pods, whatever else they have."
      />
    </>
  );
  const selector = ownSelector(draft);
  return (
    <FormDialog
      tabbed
      title={target ? `${kind} ${name}` : 'Add a workload'}
      description={target ? holdsFrom(definition) : undefined}
      submit={submit}
      other={other}
      remove={target !== null && { type: 'remove', ref }}
    >
      <Draft value={draft} onChange={setDraft}>
        <FormTabs
          first={addRule ? 'spread' : undefined}
          tabs={[
            { value: 'pods', label: 'Pods', content: basics },
            {
              value: 'spread',
              label: 'Spread',
              content: inPodSpec(
                <>
                  <SpreadFields selector={selector} />
                  {addRule && <EndInView />}
                </>,
              ),
            },
            { value: 'affinity', label: 'Affinity', content: inPodSpec(<AffinityFields selector={selector} />) },
            { value: 'nodes', label: 'Nodes', content: inPodSpec(<NodeRuleFields />) },
            { value: 'rollout', label: rollsOut(kind) ? 'Rollout and budget' : 'Budget', content: disruption },
            {
              value: 'volumes',
              label: 'Volumes',
              content: <VolumesFields workload={{ ...draft, kind }} classes={companions.storageClasses} />,
            },
          ]}
        />
      </Draft>
    </FormDialog>
  );
}

async function startOf(target: Ref | null) {
  const name = freeName(
    'app',
    useRun.getState().workloads.map((workload) => workload.name),
  );
  const definition = target ? await definitionOf(target) : { object: newWorkload(name), event: null };
  const companions = await companionsOf(definition.object);
  return { definition, companions: target ? companions : { ...companions, budget: null } };
}

export function WorkloadForm({ workload, addRule }: { workload: Ref | null; addRule?: boolean }) {
  const [owner] = useState(() => useRun.getState().workloadByRef.get(workload ?? '')?.parent ?? workload);
  if (owner?.startsWith('TidbCluster/'))
    return (
      <Loading load={() => definitionOf(owner)}>
        {(definition) => <TidbDialog cluster={owner} definition={definition} />}
      </Loading>
    );
  return (
    <Loading load={() => startOf(workload)}>
      {(start) => <WorkloadDialog target={workload} addRule={addRule} {...start} />}
    </Loading>
  );
}

import { useState } from 'react';
import { AUTOSCALER_FLAGS, DESCHEDULER_FLAGS, KARPENTER_FLAGS } from '../../core/kube/flags.ts';
import { DEFAULT_SETTINGS } from '../../core/kube/scenario.ts';
import { formatDuration } from '../../core/kube/time.ts';
import { DEFAULT_VERSION, KUBERNETES_VERSIONS } from '../../core/kube/versions.ts';
import { mappingAt, type Written } from '../../core/kube/written.ts';
import { FieldRow, Input } from '../kit/fields.tsx';
import { Note } from '../kit/text.tsx';
import { useRecordQuery } from '../state/query.ts';
import { CloudFields } from './CloudFields.tsx';
import { Draft, Within } from './controls/draft.tsx';
import { FlagFields } from './controls/FlagFields.tsx';
import { FormTabs } from './controls/FormTabs.tsx';
import { ChoiceField, ListField, NumberField, ProseField, TextField } from './controls/scalars.tsx';
import { FormDialog } from './FormDialog.tsx';
import { settingEdit } from './settingEdit.ts';
import { findDefinition, Loading } from './source.tsx';

const { seed, duration, podStartup, podShutdown, tidbScheduler } = DEFAULT_SETTINGS;

function StoryFields() {
  return (
    <>
      <TextField at="title" label="Title" />
      <ProseField at="notes" label="Notes" hint="Plain text, shown beside the board." />
      <FieldRow>
        <TextField
          as="duration"
          at="duration"
          label="Duration"
          fallback={formatDuration(duration)}
          hint="How long the run lasts, such as 1h30m."
        />
        <NumberField
          at="seed"
          label="Seed"
          fallback={String(seed)}
          hint="Breaks the ties that Kubernetes breaks at random."
        />
      </FieldRow>
      <ChoiceField
        at="kubernetesVersion"
        label="Kubernetes version"
        choices={KUBERNETES_VERSIONS}
        fallback={`the nodes’ own, or else ${DEFAULT_VERSION}`}
        hint="To see what another would change, ask What if… and then Upgrade."
      />
      <FieldRow>
        <TextField
          at="startTime"
          label="Date at time 0"
          fallback="the newest object’s"
          hint="Such as 2026-01-05T09:00:00Z."
        />
        <ListField
          at="zones"
          label="Zones shown when empty"
          fallback="none"
          hint="To the scheduler they do not exist."
        />
      </FieldRow>
    </>
  );
}

function RuleFields() {
  const rule = (year: string) => ({ choices: ['current', year], fallback: 'current' });
  return (
    <>
      <FieldRow>
        <TextField
          as="duration"
          at="podStartup"
          label="Pod start-up"
          fallback={formatDuration(podStartup)}
          hint="From bound to Ready."
        />
        <TextField
          as="duration"
          at="podShutdown"
          label="Pod shutdown"
          fallback={formatDuration(podShutdown)}
          hint="From deleted to gone, within the grace period."
        />
      </FieldRow>
      <ChoiceField
        at="podTiming"
        label="Pod timing"
        choices={['fixed', 'probes']}
        fallback="fixed"
        hint="With probes, a pod’s probes add to its start-up, and its preStop sleep to its shutdown."
      />
      <ChoiceField
        at="backoffRule"
        label="Backoff rule"
        {...rule('2018')}
        hint="How the Cluster Autoscaler backs off a failing group: as today, or as in 2018."
      />
      <ChoiceField
        at="topologyRule"
        label="Topology rule"
        {...rule('2023')}
        hint="How Karpenter’s topology groups choose a domain: as today, or as in 2023."
      />
      <FieldRow>
        <ChoiceField
          at={['tidbScheduler', 'rule']}
          label="TiDB’s HA rule"
          {...rule('2017')}
          hint="For pods that name tidb-scheduler."
        />
        <NumberField
          at={['tidbScheduler', 'weight']}
          label="Its weight"
          fallback={String(tidbScheduler.weight)}
          hint="Of the 2017 rule’s ranking of nodes."
        />
      </FieldRow>
    </>
  );
}

function AutoscalerFields() {
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase().replace(/^-+/, '');
  const flags = Object.entries(AUTOSCALER_FLAGS).filter(([name, { meaning }]) =>
    `${name} ${meaning}`.toLowerCase().includes(wanted),
  );
  return (
    <Within at="clusterAutoscaler">
      <Input
        type="search"
        aria-label="Find a flag"
        placeholder="Find a flag"
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      {flags.length === 0 && <Note>No simulated flag matches.</Note>}
      <FlagFields flags={Object.fromEntries(flags)} />
    </Within>
  );
}

function SettingsDialog({ spec, tab }: { spec: Written; tab?: string }) {
  const [draft, setDraft] = useState(spec);
  const value = Object.keys(draft).length > 0 ? draft : undefined;
  const deschedules = useRecordQuery('chartContents', {})?.evictions;
  const descheduler = (
    <Within at="descheduler">
      <FlagFields flags={DESCHEDULER_FLAGS} />
    </Within>
  );
  const karpenter = (
    <Within at="karpenter">
      <FlagFields flags={KARPENTER_FLAGS} />
    </Within>
  );
  return (
    <FormDialog
      tabbed
      title="Scenario settings"
      description="An empty field takes its default, shown in grey."
      submit={{ label: 'Save', edits: () => [settingEdit([], value)] }}
    >
      <Draft value={draft} onChange={setDraft}>
        <FormTabs
          first={tab}
          tabs={[
            { value: 'story', label: 'Story', content: <StoryFields /> },
            { value: 'rules', label: 'Timers and rules', content: <RuleFields /> },
            { value: 'cloud', label: 'Cloud', content: <CloudFields /> },
            { value: 'autoscaler', label: 'Cluster Autoscaler', content: <AutoscalerFields /> },
            { value: 'karpenter', label: 'Karpenter', content: karpenter },
            ...(deschedules ? [{ value: 'descheduler', label: 'Descheduler', content: descheduler }] : []),
          ]}
        />
      </Draft>
    </FormDialog>
  );
}

export function SettingsForm({ tab }: { tab?: string }) {
  return (
    <Loading load={() => findDefinition('Scenario')}>
      {(definition) => <SettingsDialog spec={mappingAt(definition?.object, ['spec'])} tab={tab} />}
    </Loading>
  );
}

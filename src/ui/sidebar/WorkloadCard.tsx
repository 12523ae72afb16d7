import { Pencil, Plus, RefreshCw, Trash2, TriangleAlert } from 'lucide-react';
import { memo } from 'react';
import { domainNoun } from '../../core/kube/labels.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import type { SpreadRuleView, WorkloadView } from '../../core/simulation/view/types.ts';
import { openForm } from '../forms/openForm.ts';
import { Button, IconButton } from '../kit/Button.tsx';
import { classes } from '../kit/classes.ts';
import { Select } from '../kit/fields.tsx';
import { Badge } from '../kit/text.tsx';
import { WorkloadMark } from '../kit/WorkloadMark.tsx';
import { edit } from '../state/edits.ts';
import { useRun } from '../state/run.ts';
import { select, useView } from '../state/view.ts';
import { listOf } from '../wording/amounts.ts';
import { EditStepper } from './EditStepper.tsx';
import { remove } from './remove.ts';
import styles from './Sidebar.module.css';

const ROLLS_OUT = ['Deployment', 'StatefulSet', 'DaemonSet'];
/** Any other kind is an operator's, whose rules are in a resource that no form knows. */
const HAS_FORM = [...ROLLS_OUT, 'ReplicaSet', 'Job', 'CronJob', 'Pod'];

const byDomains = (keys: readonly string[]) => `by ${listOf([...new Set(keys.map(domainNoun))])}`;

function SpreadRule({ workload, rule, index }: { workload: WorkloadView; rule: SpreadRuleView; index: number }) {
  const { ref, kind, name } = workload;
  const domain = domainNoun(rule.topologyKey);
  const base = [...(kind === 'Pod' ? [] : ['spec', 'template']), 'spec', 'topologySpreadConstraints', index];
  const whileItStands = (change: Edit) => (): Edit => {
    if (useRun.getState().workloadByRef.get(ref)?.spread[index]?.topologyKey !== rule.topologyKey)
      throw new Error('That rule has been changed or removed meanwhile.');
    return change;
  };
  const setMode = (mode: string) =>
    void edit(whileItStands({ type: 'setSpreadMode', ref, rule: base, hard: mode === 'DoNotSchedule' }));
  return (
    <div className={styles.rule}>
      <span title={rule.topologyKey}>
        By <b>{domain}</b>, maxSkew
      </span>
      <EditStepper
        label={`maxSkew of ${name} by ${domain}`}
        min={1}
        value={rule.maxSkew}
        editFor={(maxSkew) =>
          whileItStands({ type: 'patch', ref, changes: [{ path: [...base, 'maxSkew'], value: maxSkew }] })
        }
      />
      <span aria-hidden>If it can’t</span>
      <Select
        small
        aria-label={`If ${name} can’t spread by ${domain}`}
        value={rule.hard ? 'DoNotSchedule' : 'ScheduleAnyway'}
        options={['DoNotSchedule', 'ScheduleAnyway']}
        onChange={setMode}
      />
    </div>
  );
}

function Controls({ workload }: { workload: WorkloadView }) {
  const { ref, kind, name, parent, spread } = workload;
  if (!HAS_FORM.includes(kind))
    return (
      <p className={styles.facts}>Its operator makes its pods. To change their rules, edit its resource in the YAML.</p>
    );
  return (
    <>
      {!parent && spread.map((rule, index) => <SpreadRule key={index} workload={workload} rule={rule} index={index} />)}
      <div className={styles.buttons}>
        {!parent && (
          <Button
            small
            icon={Plus}
            aria-label={`Add a spread rule to ${name}`}
            onClick={() => openForm({ form: 'workload', workload: ref, addRule: true })}
          >
            Rule
          </Button>
        )}
        {ROLLS_OUT.includes(kind) && (
          <Button
            small
            icon={RefreshCw}
            aria-label={`Roll out ${name}`}
            onClick={() => void edit({ type: 'act', action: { type: 'restart', workload: ref } })}
          >
            Roll out
          </Button>
        )}
        <span />
        <IconButton
          small
          icon={Pencil}
          label={`Edit ${name}`}
          onClick={() => openForm({ form: 'workload', workload: ref })}
        />
        {!parent && <IconButton small icon={Trash2} label={`Remove ${name}`} onClick={() => void remove(ref)} />}
      </div>
    </>
  );
}

export const WorkloadCard = memo(function WorkloadCard({ workload, open }: { workload: WorkloadView; open: boolean }) {
  const { ref, kind, namespace, name, look, replicas, pods, ready, pending, status } = workload;
  const { spread, affinity, antiAffinity } = workload;
  const facts = [
    `${ready} of ${replicas ?? pods} Ready`,
    workload.scaledBy,
    kind !== 'Deployment' && kind,
    namespace !== 'default' && namespace,
    !open && spread.length > 0 && byDomains(spread.map(({ topologyKey }) => topologyKey)),
    affinity.length > 0 && `affinity ${byDomains(affinity)}`,
    antiAffinity.length > 0 && `anti-affinity ${byDomains(antiAffinity)}`,
  ];
  return (
    <li className={classes(styles.card, open && styles.open)}>
      <div className={styles.top}>
        <button
          type="button"
          className={styles.name}
          title={ref}
          aria-expanded={open}
          onClick={() => {
            select(ref);
            useView.setState({ allWorkloads: false });
          }}
        >
          <WorkloadMark look={look} />
          <span>{name}</span>
        </button>
        {replicas !== null && (
          <EditStepper
            label={`replicas of ${name}`}
            value={replicas}
            editFor={(count) => ({ type: 'act', action: { type: 'scale', workload: ref, replicas: count } })}
          />
        )}
      </div>
      <p className={styles.facts}>
        {facts.filter(Boolean).join(' · ')} {pending > 0 && <Badge tone="warn">{pending} Pending</Badge>}
      </p>
      {status && (
        <p className={classes(styles.facts, status.stuck && styles.stuck)}>
          {status.stuck && <TriangleAlert role="img" aria-label="Stuck:" />} {status.text}
        </p>
      )}
      {open && <Controls workload={workload} />}
    </li>
  );
});

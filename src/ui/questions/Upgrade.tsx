import { useState } from 'react';
import type { Upgrade as Result, UpgradeChange } from '../../core/analysis/upgrade/upgrade.ts';
import {
  DEFAULT_VERSION,
  KUBERNETES_VERSIONS,
  UPGRADE_SCOPE,
  versionsAfter,
  type KubernetesVersion,
} from '../../core/kube/versions.ts';
import { settingEdit } from '../forms/settingEdit.ts';
import { Button } from '../kit/Button.tsx';
import { Select } from '../kit/fields.tsx';
import { Badge, Headings, Lead, Note, Section, Table } from '../kit/text.tsx';
import { useShowAll } from '../kit/useShowAll.tsx';
import { edit } from '../state/edits.ts';
import { useRun } from '../state/run.ts';
import { plural } from '../wording/amounts.ts';
import { nameOf } from '../wording/questions.ts';
import { Answer } from './Answer.tsx';
import styles from './questions.module.css';
import own from './Upgrade.module.css';
import { useAnalysis } from './useAnalysis.ts';

const EFFECTS_SHOWN = 8;
const STARTS = KUBERNETES_VERSIONS.slice(0, -1);

function Change({ version, title, meaning, simulated, effects }: UpgradeChange) {
  const [shown, showAll] = useShowAll(effects, EFFECTS_SHOWN);
  return (
    <li>
      <h3>
        <Badge tone="accent">{version}</Badge> {title} {!simulated && <Badge tone="warn">not simulated</Badge>}
      </h3>
      <p>{meaning}</p>
      {effects.length > 0 && (
        <Table label={title}>
          <Headings of={['What differs', 'Before', 'After']} />
          <tbody>
            {shown.map(({ object, what, before, after }) => (
              <tr key={`${object} ${what}`}>
                <th scope="row" title={object ?? undefined}>
                  {object && <strong>{nameOf(object)}: </strong>}
                  {what}
                </th>
                <td>{before}</td>
                <td>{after}</td>
              </tr>
            ))}
          </tbody>
        </Table>
      )}
      {showAll}
    </li>
  );
}

function Changes({ from, to, changes, untouched }: Result) {
  return (
    <div className={styles.column}>
      <Lead>
        {`From ${from} to ${to}, this scenario is touched by ${changes.length} of ${plural(changes.length + untouched.length, 'change')}.`}
      </Lead>
      <ul className={own.changes}>
        {changes.map((change) => (
          <Change key={change.name} {...change} />
        ))}
      </ul>
      {untouched.length > 0 && (
        <Section folded title={`${plural(untouched.length, 'change')} with no effect on this run`}>
          <Note>{untouched.join('. ')}.</Note>
        </Section>
      )}
      <Note>{UPGRADE_SCOPE}</Note>
    </div>
  );
}

export function Upgrade() {
  const current = useRun(({ scenario }) => scenario?.settings.kubernetesVersion ?? DEFAULT_VERSION);
  const [from, setFrom] = useState(STARTS.includes(current) ? current : STARTS.at(-1)!);
  const [wanted, setTo] = useState<KubernetesVersion>();
  const to = versionsAfter(from).find((version) => version === wanted) ?? versionsAfter(from)[0]!;
  const analysis = useAnalysis('upgrade', { from, to });
  const next = current === to ? from : to;
  const switchVersion = () => edit(settingEdit(['kubernetesVersion'], next));
  return (
    <>
      <div className={styles.controls}>
        <p>What changes if I upgrade? The board runs Kubernetes {current}.</p>
        <label className={styles.row}>
          From <Select className={own.version} value={from} options={STARTS} onChange={setFrom} />
        </label>
        <label className={styles.row}>
          to <Select className={own.version} value={to} options={versionsAfter(from)} onChange={setTo} />
        </label>
        <Button onClick={() => void switchVersion()}>Run the board on {next}</Button>
      </div>
      <Answer of={analysis}>{(result) => <Changes {...result} />}</Answer>
    </>
  );
}

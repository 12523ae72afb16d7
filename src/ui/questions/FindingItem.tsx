import { Check, Eye, Info, MapPin, TriangleAlert, Wrench } from 'lucide-react';
import { useEffect, useState } from 'react';
import type { Finding, FindingInstance } from '../../core/analysis/audit/finding.ts';
import type { ProvedFix } from '../../core/analysis/audit/prove.ts';
import type { Severity } from '../../core/kube/severity.ts';
import { Button } from '../kit/Button.tsx';
import { Select } from '../kit/fields.tsx';
import { Badge, Note, type Tone } from '../kit/text.tsx';
import { NOTHING_FLAGGED, showAudit, useAudit } from '../state/audit.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { plural } from '../wording/amounts.ts';
import { Answer } from './Answer.tsx';
import styles from './Audit.module.css';
import { Effect, FixCard, tryFix } from './FixCard.tsx';
import fixStyles from './FixList.module.css';
import { openRun } from './openRun.ts';
import { useAnalysis } from './useAnalysis.ts';
import { stopWatching, useQuestionText } from './watchedRun.ts';
import { closeWhatIf } from './whatIf.ts';

const TONES: Record<Severity, Tone> = { critical: 'bad', high: 'bad', medium: 'warn', low: 'plain' };

function moveBesideBoard(): void {
  closeWhatIf();
  showAudit();
}

async function tryProved(fix: ProvedFix, finding: string): Promise<void> {
  // Stay on this finding. Otherwise the next would open, and switch the board away from the fixed workload.
  useAudit.setState({ finding });
  moveBesideBoard();
  await stopWatching();
  // The fix adds events at `fix.at`, which an audit of an earlier moment would miss.
  if (await tryFix(fix, fix.at)) useAudit.setState({ at: fix.at });
}

function Proof({ finding: { id, rule }, object }: { finding: Finding; object: string }) {
  const analysis = useAnalysis('proveFix', { rule, object, at: useAudit(({ at }) => at) }, useQuestionText());
  return (
    <Answer of={analysis} unit="change">
      {({ fix, tried, seeds, notTried }) =>
        fix ? (
          <ul className={fixStyles.fixes} aria-label="Proved fix">
            <FixCard fix={fix} onTry={() => void tryProved(fix, id)}>
              <Effect icon={Check} tone="good">
                Proved: with it, the finding is gone in all {plural(seeds, 'seed')}.
              </Effect>
              {fix.brings.map((title) => (
                <Effect key={title} icon={TriangleAlert} tone="warn">
                  It brings a milder finding: {title}.
                </Effect>
              ))}
              {fix.caution && <Effect icon={Info}>{fix.caution}</Effect>}
            </FixCard>
          </ul>
        ) : (
          <Note>
            Not proved. {tried > 0 && `None of the ${plural(tried, 'change')} tried cures it. `}
            {notTried ?? (tried === 0 && 'No change to the text bears on this.')}
          </Note>
        )
      }
    </Answer>
  );
}

const isWorkload = (ref: string) => useRun.getState().workloadByRef.has(ref);

/** Marks a finding's nodes on the board, and has the columns and the charts count its workload. */
function useFlags({ instances }: Finding, chosen: FindingInstance, isShown: boolean): void {
  const [object, own, all] = [chosen.object, chosen.nodes.join(' '), instances.flatMap(({ nodes }) => nodes).join(' ')];
  useEffect(() => {
    if (!isShown) return;
    const marks = (names: string, mark: 'chosen' | 'alike') =>
      (names ? names.split(' ') : []).map((name) => [name, mark] as const);
    useAudit.setState({ flagged: new Map([...marks(all, 'alike'), ...marks(own, 'chosen')]) });
    if (isWorkload(object)) useView.setState({ workload: object, allWorkloads: false, namespace: null });
    return () => useAudit.setState({ flagged: NOTHING_FLAGGED });
  }, [object, own, all, isShown]);
}

function Details({ finding, beside }: { finding: Finding; beside: boolean }) {
  const { id, instances, why, fix } = finding;
  const [object, setObject] = useState<string>();
  const [proving, setProving] = useState<string>();
  const [first] = instances;
  const instance = instances.find((each) => each.object === object) ?? first;
  useFlags(finding, instance, beside);
  const keepOpen = () => {
    useAudit.setState({ finding: id });
    moveBesideBoard();
  };
  const watch = () => {
    keepOpen();
    const what = `the run that shows the finding about ${instance.name}`;
    void openRun(instance.run, instance.run.time, isWorkload(instance.object) ? instance.object : null, what);
  };
  return (
    <div className={styles.body}>
      {instances.length > 1 && (
        <Select
          small
          aria-label="Workload hit"
          value={instance.object}
          options={instances.map((each, index) => ({
            value: each.object,
            label: `${each.name} (${index + 1} of ${instances.length})`,
          }))}
          onChange={setObject}
        />
      )}
      <p>{instance.why + why.slice(first.why.length)}</p>
      <p>
        <b>Fix:</b> {fix}
      </p>
      <div className={fixStyles.buttons}>
        <Button small icon={Eye} onClick={watch}>
          Watch it
        </Button>
        <Button
          small
          icon={Wrench}
          aria-pressed={proving === instance.object}
          onClick={() => setProving(proving === instance.object ? undefined : instance.object)}
        >
          Prove a fix
        </Button>
        {!beside && (
          <Button small icon={MapPin} onClick={keepOpen}>
            Show on the board
          </Button>
        )}
      </div>
      {proving === instance.object && <Proof finding={finding} object={proving} />}
    </div>
  );
}

export function FindingItem({ finding, open, beside }: { finding: Finding; open: boolean; beside: boolean }) {
  const { id, severity, title } = finding;
  return (
    <li aria-label={title}>
      <h3>
        <button
          type="button"
          className={styles.heading}
          aria-expanded={open}
          onClick={() => useAudit.setState({ finding: open ? null : id })}
        >
          <Badge tone={TONES[severity]} className={styles.severity} data-severity={severity}>
            {severity}
          </Badge>
          <span>{title}</span>
        </button>
      </h3>
      {open && <Details finding={finding} beside={beside} />}
    </li>
  );
}

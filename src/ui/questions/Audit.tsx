import type { Audit as Result } from '../../core/analysis/audit/finding.ts';
import { groupBy } from '../../core/kube/groupBy.ts';
import { isAtLeast } from '../../core/kube/severity.ts';
import { formatClock } from '../../core/kube/time.ts';
import { Button } from '../kit/Button.tsx';
import { Lead, Note, Section } from '../kit/text.tsx';
import { useAudit } from '../state/audit.ts';
import { usePlayback } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { plural, someOf } from '../wording/amounts.ts';
import { nameOf } from '../wording/questions.ts';
import { Answer } from './Answer.tsx';
import styles from './Audit.module.css';
import { FindingItem } from './FindingItem.tsx';
import { Guesses } from './Guesses.tsx';
import { useAnalysis } from './useAnalysis.ts';
import { useQuestionText } from './watchedRun.ts';

const NAMES_SHOWN = 8;

function headline({ findings, workloads, nodes, rulesLeft }: Result): string {
  const scope = `${plural(workloads, 'workload')} on ${plural(nodes, 'node')}`;
  if (findings.length === 0) return rulesLeft > 0 ? `Looking at ${scope}.` : `Nothing was found in ${scope}.`;
  const grave = findings.filter(({ severity }) => isAtLeast(severity, 'high')).length;
  return `${plural(findings.length, 'finding')} in ${scope}${rulesLeft > 0 ? ' so far' : ''}, ${grave || 'none'} of them high or critical.`;
}

function Reasons({ title, entries }: { title: string; entries: Result['notJudged'] }) {
  if (entries.length === 0) return null;
  return (
    <Section folded title={`${title} (${entries.length})`}>
      <ul className={styles.skipped}>
        {Array.from(
          groupBy(entries, ({ reason }) => reason),
          ([reason, alike]) => {
            const names = alike.flatMap(({ object }) => (object.startsWith('Scenario/') ? [] : nameOf(object)));
            return (
              <li key={reason}>
                {names.length > 0 && <b>{someOf(names.slice(0, NAMES_SHOWN), names.length)}: </b>}
                {reason}
              </li>
            );
          },
        )}
      </ul>
    </Section>
  );
}

/** Only a scenario with events has other moments worth judging. */
function Moment({ judged }: { judged: number }) {
  const at = useAudit((view) => view.at);
  const hasEvents = useRun(({ scenario }) => scenario?.events.some((event) => event.at > at));
  if (!hasEvents && at === 0) return null;
  return (
    <div>
      <Note>This is the cluster at {formatClock(judged)}.</Note>
      <Button small variant="quiet" onClick={() => useAudit.setState({ at: Math.floor(usePlayback.getState().time) })}>
        Audit at the playhead
      </Button>
    </div>
  );
}

/** `beside` is true in the inspector, where the board shows where a finding lies. */
export default function Audit({ beside = false }: { beside?: boolean }) {
  const at = useAudit((view) => view.at);
  const chosen = useAudit((view) => view.finding);
  const analysis = useAnalysis('audit', { at }, useQuestionText());
  const soFar = analysis.status === 'running' ? (analysis.progress.soFar as Result | undefined) : undefined;
  const result = analysis.status === 'done' ? analysis.result : soFar;
  const open = chosen === undefined ? result?.findings[0]?.id : chosen;
  return (
    <div className={styles.audit}>
      <div role="status" aria-busy={analysis.status === 'running'}>
        <Lead>{result ? headline(result) : 'What is at risk here?'}</Lead>
      </div>
      {result && result.findings.length > 0 && (
        <ol className={styles.findings} aria-label="Findings">
          {result.findings.map((finding) => (
            <FindingItem key={finding.id} finding={finding} open={finding.id === open} beside={beside} />
          ))}
        </ol>
      )}
      <Answer of={analysis} unit="rule">
        {({ at: judged, accepted, notJudged }) => (
          <>
            <Moment judged={judged} />
            <Reasons
              title="Accepted"
              entries={accepted.map(({ rule, object, reason }) => ({ object, reason: `${rule}: ${reason}` }))}
            />
            <Reasons title="Not judged" entries={notJudged} />
            {beside && <Guesses />}
          </>
        )}
      </Answer>
    </div>
  );
}

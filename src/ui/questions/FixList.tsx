import { Copy } from 'lucide-react';
import type { Drawback, Fix, FixOptions } from '../../core/analysis/fixes/search.ts';
import { describeStress } from '../../core/kube/stress.ts';
import { formatClock, SECOND, type Millis } from '../../core/kube/time.ts';
import { Button } from '../kit/Button.tsx';
import { Code, Note, Section } from '../kit/text.tsx';
import { undo } from '../state/document.ts';
import { edit } from '../state/edits.ts';
import { whenCurrent } from '../state/engine.ts';
import { notify } from '../state/notices.ts';
import { seek } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { perHour, plural } from '../wording/amounts.ts';
import { figure, GRADE_WORDS, nameOf } from '../wording/questions.ts';
import { Answer } from './Answer.tsx';
import styles from './questions.module.css';
import { useAnalysis } from './useAnalysis.ts';

const DRAWBACKS_SHOWN = 2;

function costOf({ extraCostPerHour: cost, extraNodes: nodes }: Fix): string {
  const size =
    nodes !== 0 &&
    `${figure(Math.abs(nodes))} ${nodes > 0 ? 'more' : 'fewer'} ${Math.abs(nodes) === 1 ? 'node' : 'nodes'}`;
  return (
    [cost !== 0 && `${cost > 0 ? 'Costs' : 'Saves'} ${perHour(Math.abs(cost))}`, size].filter(Boolean).join(': ') ||
    'No more nodes'
  );
}

function describeDrawback({ workload, stress, before, after }: Drawback): string {
  const harm =
    after.lowestReady < before.lowestReady
      ? `falls to ${after.lowestReady} Ready, not ${before.lowestReady}`
      : GRADE_WORDS[after.grade];
  return `In ${describeStress(stress)}, ${nameOf(workload)} ${harm}.`;
}

async function tryFix({ edit: change, title }: Fix, at: Millis, judgedAt: Millis): Promise<void> {
  seek(at);
  if (!(await edit(change))) return;
  await whenCurrent();
  const shownAt = Math.min(Math.floor(judgedAt / SECOND) * SECOND, useRun.getState().scenario?.settings.duration ?? 0);
  seek(shownAt);
  notify(`${title}: this is the board at ${formatClock(shownAt)}.`, { action: { label: 'Undo', run: undo } });
}

function copyPatch({ patch }: Fix): void {
  navigator.clipboard.writeText(patch).then(
    () => notify('The patch is copied.'),
    () => notify('The browser refused the clipboard. Select the patch and copy it.', { tone: 'warn' }),
  );
}

export default function FixList({ options }: { options: FixOptions }) {
  const analysis = useAnalysis('fixes', options);
  return (
    <Answer of={analysis}>
      {({ fixes, tried, seeds, judgedAt, endsAt }) => (
        <>
          <ul className={styles.fixes} aria-label="Fixes">
            {fixes.map((fix) => (
              <li key={fix.title}>
                <div>
                  <b>{fix.title}</b>
                  <Button small aria-label={`Try: ${fix.title}`} onClick={() => void tryFix(fix, options.at, judgedAt)}>
                    Try
                  </Button>
                </div>
                <Note>
                  {costOf(fix)}.{fix.drawbacks.length === 0 && ' Survival is no worse.'}
                </Note>
                {fix.drawbacks.length > 0 && (
                  <p data-drawback>
                    {fix.drawbacks.slice(0, DRAWBACKS_SHOWN).map(describeDrawback).join(' ')}
                    {fix.drawbacks.length > DRAWBACKS_SHOWN &&
                      ` Worse in ${plural(fix.drawbacks.length - DRAWBACKS_SHOWN, 'more case')}.`}
                  </p>
                )}
                <Section folded title="Patch">
                  <Code>{fix.patch}</Code>
                  <Button small icon={Copy} onClick={() => copyPatch(fix)}>
                    Copy the patch
                  </Button>
                </Section>
              </li>
            ))}
          </ul>
          <Note>
            {fixes.length > 0
              ? `Of ${plural(tried, 'change')} tried, ${fixes.length === 1 ? 'this works' : 'these work'}`
              : `None of ${plural(tried, 'small change')} works`}{' '}
            in all {plural(seeds, 'seed')} by {formatClock(judgedAt)}.
            {endsAt !== null && ` Left alone, it ends by itself at ${formatClock(endsAt)}.`}
          </Note>
        </>
      )}
    </Answer>
  );
}

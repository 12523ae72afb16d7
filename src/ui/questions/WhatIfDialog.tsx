import { useEffect, useState } from 'react';
import { isWatching } from '../../core/kube/watching.ts';
import { Button } from '../kit/Button.tsx';
import { Note } from '../kit/text.tsx';
import { setText } from '../state/document.ts';
import { useRun } from '../state/run.ts';
import { withAnalysisWorker } from '../state/analysisClient.ts';
import Audit from './Audit.tsx';
import { Guesses } from './Guesses.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Tabs } from '../kit/Tabs.tsx';
import { pause } from '../state/playback.ts';
import { Compare } from './Compare.tsx';
import { Expectations } from './Expectations.tsx';
import { Odds } from './Odds.tsx';
import styles from './questions.module.css';
import { Survival } from './Survival.tsx';
import { Sweep } from './Sweep.tsx';
import { Upgrade } from './Upgrade.tsx';
import { stopWatching } from './watchedRun.ts';
import { askWhatIf, closeWhatIf, useWhatIf } from './whatIf.ts';

const TABS = [
  { value: 'audit', label: 'Audit', Panel: Audit },
  { value: 'survival', label: 'Survival', Panel: Survival },
  { value: 'odds', label: 'Odds', Panel: Odds },
  { value: 'sweep', label: 'Sweep', Panel: Sweep },
  { value: 'compare', label: 'Compare', Panel: Compare },
  { value: 'upgrade', label: 'Upgrade', Panel: Upgrade },
  { value: 'expectations', label: 'Expectations', Panel: Expectations },
] as const;

/** Looking at one of an answer's runs must not change the question, so that run comes off the board first. */
function Question() {
  const { Panel } = useWhatIf(({ question }) => TABS.find(({ value }) => value === question) ?? TABS[0]);
  const [isReady, setReady] = useState(() => !isWatching(useRun.getState().goodText));
  const [watched, setWatched] = useState<string | null>(null);
  useEffect(() => {
    void stopWatching()
      .then(setWatched)
      .finally(() => setReady(true));
  }, []);
  const keep = async (text: string) => {
    setWatched(null);
    setText(await withAnalysisWorker((api) => api.adoptedText(text)));
  };
  return (
    <>
      {watched !== null && (
        <div className={styles.row}>
          <Note>The run that you were watching is off the board again.</Note>
          <Button small onClick={() => void keep(watched)}>
            Make it part of the scenario
          </Button>
        </div>
      )}
      {isReady && <Panel />}
    </>
  );
}

export default function WhatIfDialog() {
  const question = useWhatIf((state) => state.question);
  useEffect(pause, []);
  return (
    <Dialog title="What if…" size="full" onClose={closeWhatIf}>
      <Tabs label="Questions" className={styles.tabs} tabs={TABS} value={question} onChange={askWhatIf}>
        <div className={styles.panel}>
          <Question />
          <Guesses />
        </div>
      </Tabs>
    </Dialog>
  );
}

import { useState } from 'react';
import type { SweepableSetting, SweepPoint } from '../../core/analysis/sweep.ts';
import { caveatsOf } from '../../core/kube/measures.ts';
import { Button } from '../kit/Button.tsx';
import { Input, Select } from '../kit/fields.tsx';
import { Lead, Note } from '../kit/text.tsx';
import { edit } from '../state/edits.ts';
import { notify } from '../state/notices.ts';
import { listOf } from '../wording/amounts.ts';
import { Answer, useSeeds } from './Answer.tsx';
import { useMeasureRows } from './measures.ts';
import styles from './questions.module.css';
import { SweepChart } from './SweepChart.tsx';
import { useAnalysis } from './useAnalysis.ts';
import { closeWhatIf } from './whatIf.ts';
import { WorkloadChoice } from './WorkloadChoice.tsx';

function Charts({
  setting: { ref, path, label },
  points,
}: {
  setting: SweepableSetting;
  points: readonly SweepPoint[];
}) {
  const { rows } = useMeasureRows(points.map(({ summary }) => summary));
  const charts = rows
    .map((measure) => ({
      measure,
      series: measure.ranges.flatMap((range, index) =>
        range ? { ...range, value: String(points[index]?.value) } : [],
      ),
    }))
    .filter(({ series }) => series.length > 0);
  const moved = charts
    .filter(({ series }) => series.some(({ mean }) => mean !== series[0]?.mean))
    .map(({ measure }) => `“${measure.title}”`);
  const take = async (value: SweepPoint['value']) => {
    closeWhatIf();
    if (await edit({ type: 'patch', ref, changes: [{ path, value }] })) notify(`${label} is now ${value}.`);
  };
  return (
    <>
      <Lead>
        {moved.length > 0
          ? `${label} moves ${listOf(moved)}.`
          : `Over these values, ${label} changes none of the outcomes.`}
      </Lead>
      <div className={styles.grid}>
        {charts.map(({ measure, series }) => (
          <SweepChart key={measure.title} measure={measure} setting={label} points={series} />
        ))}
      </div>
      <Note>{caveatsOf(charts.map(({ measure }) => measure)).join(' ')}</Note>
      <div className={styles.row}>
        Put a value on the board:
        {points.map(({ value }, index) => (
          <Button key={index} small aria-label={`Use ${value}`} onClick={() => void take(value)}>
            {String(value)}
          </Button>
        ))}
      </div>
    </>
  );
}

function SweepOf({
  settings,
  setting,
  onChoose,
}: {
  settings: readonly SweepableSetting[];
  setting: SweepableSetting;
  onChoose: (index: number) => void;
}) {
  const [values, setValues] = useState(setting.values.join(', '));
  const [seeds, seedsChoice] = useSeeds([1, 5, 20, 100], 20);
  const analysis = useAnalysis('sweep', { setting: { ref: setting.ref, path: setting.path }, values, seeds });
  return (
    <>
      <div className={styles.controls}>
        <p>Vary one setting. A dot is the mean over the seeds, and its band runs from the lowest to the highest.</p>
        <Select
          aria-label="Setting"
          value={String(settings.indexOf(setting))}
          options={settings.map(({ label }, index) => ({ value: String(index), label }))}
          onChange={(index) => onChoose(Number(index))}
        />
        <Input
          key={String(setting.values)}
          aria-label="Values"
          defaultValue={values}
          onBlur={({ target }) => setValues(target.value)}
          onKeyDown={({ key, currentTarget }) => key === 'Enter' && setValues(currentTarget.value)}
        />
        <WorkloadChoice />
        {seedsChoice}
      </div>
      <Answer of={analysis}>{(points) => <Charts setting={setting} points={points} />}</Answer>
    </>
  );
}

export function Sweep() {
  const [chosen, setChosen] = useState(0);
  const offered = useAnalysis('sweepableSettings', {});
  return (
    <Answer of={offered}>
      {(settings) =>
        settings[chosen] && <SweepOf key={chosen} settings={settings} setting={settings[chosen]} onChoose={setChosen} />
      }
    </Answer>
  );
}

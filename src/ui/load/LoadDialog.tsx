import { Trash2 } from 'lucide-react';
import { useMemo, useState, type SubmitEvent } from 'react';
import type { Load } from '../../core/kube/load.ts';
import { parseRef, type Ref } from '../../core/kube/meta.ts';
import { formatDuration, formatSpan } from '../../core/kube/time.ts';
import type { Edit } from '../../core/scenario/edits/edit.ts';
import type { QueryAnswer } from '../../worker/queries.ts';
import { useChartSettings } from '../charts/chartSettings.ts';
import { settingEdit } from '../forms/settingEdit.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Checkbox, Field, FieldRow, Input, Select } from '../kit/fields.tsx';
import { Alert, Note, Section } from '../kit/text.tsx';
import { tryEdit } from '../state/edits.ts';
import { useQuery } from '../state/query.ts';
import { useDuration, useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import styles from './load.module.css';
import { isLoad, loadEdit, writtenPoints } from './loadEdits.ts';
import { scalerForm, type ScalerDraft } from './scalerDraft.ts';
import { blankShape, readShape, ShapeFields } from './ShapeFields.tsx';
import { runLengthFor } from './shapes.ts';
import { useLoadChart } from './shownLoad.ts';
import { BASES, metricName, typedTotal, withUnit, writtenTotal } from './totals.ts';

type Scaling = NonNullable<QueryAnswer<'scaling'>>;

interface FormProps {
  scaling: Scaling;
  metric: Scaling['metrics'][number];
  load: Load | undefined;
  onClose: () => void;
}

function LoadForm({ scaling, metric: { name: metric, unit, capacity, usual }, load, onClose }: FormProps) {
  const { workload, scaler } = scaling;
  const duration = useDuration();
  const [shape, setShape] = useState(blankShape(load ? 'drawn' : 'ramp'));
  const [steps, setSteps] = useState(load?.between === 'step');
  const [perPod, setPerPod] = useState(load?.perPod ? writtenTotal(unit, load.perPod) : '');
  const [addsScaler, setAddsScaler] = useState(!load);
  const [typed, setTyped] = useState<ScalerDraft>({ min: '', max: '', target: '' });
  const [refusal, setRefusal] = useState<string>();
  const [busy, setBusy] = useState(false);
  const context = useMemo(
    () => ({ unit, usual: load?.points[0]?.total || usual, duration, drawn: load }),
    [unit, usual, duration, load],
  );
  const reading = useMemo(() => readShape(shape, context), [shape, context]);
  const scalable = unit === 'cpu' || unit === 'memory';
  const form = scaler || (scalable && addsScaler) ? scalerForm(scaling, metric, typed) : null;
  const perPodError = perPod.trim() && !typedTotal(perPod) ? 'An amount above 0.' : null;
  const { points } = reading;
  const runLength = points ? runLengthFor(shape.shape, points) : 0;

  const make = async (edits: () => Edit[]) => {
    if (busy) return;
    setBusy(true);
    const refused = await tryEdit(() => ({ type: 'batch', edits: edits() }));
    setBusy(false);
    if (refused) return setRefusal(refused.message);
    onClose();
  };
  const apply = (event: SubmitEvent) => {
    event.preventDefault();
    if (!points) return;
    useView.setState({ workload });
    useLoadChart.setState({ chosen: { workload, metric } });
    useChartSettings.setState(({ shown }) => ({ shown: shown?.includes('load') ? shown : null }));
    void make(() => [
      loadEdit(
        { workload, metric },
        {
          between: steps ? 'step' : undefined,
          perPod: perPod.replaceAll(' ', '') || undefined,
          ...(shape.shape !== 'drawn' && { points: writtenPoints(unit, points) }),
        },
      ),
      ...(runLength > duration ? [settingEdit(['duration'], formatDuration(runLength))] : []),
      ...(form?.edits ?? []),
    ]);
  };
  const scalerField = (name: keyof ScalerDraft, label: string) =>
    form?.now[name] && (
      <Field label={label} error={form.errors[name]}>
        <Input
          value={typed[name]}
          placeholder={form.now[name]}
          onChange={({ target }) => setTyped({ ...typed, [name]: target.value })}
        />
      </Field>
    );

  return (
    <form className={styles.form} onSubmit={apply}>
      <ShapeFields draft={shape} context={context} reading={reading} onChange={setShape} />
      {runLength > duration && <Note>The run is lengthened to {formatSpan(runLength)}, to hold it.</Note>}
      <Checkbox checked={steps} onChange={setSteps}>
        Jump from point to point, with no slope between
      </Checkbox>
      <Field
        label={withUnit('One pod can serve', unit)}
        error={perPodError}
        hint={
          capacity
            ? `By default ${BASES[capacity.basis]}. It sets the shortfall, and not the scaling.`
            : 'Without this, the shortfall is not known.'
        }
      >
        <Input
          value={perPod}
          placeholder={capacity ? writtenTotal(unit, capacity.amount) : ''}
          onChange={({ target }) => setPerPod(target.value)}
        />
      </Field>
      {(scaler ?? scalable) && (
        <Section title={scaler ? `Its ${scaler.kind}` : 'Autoscaling'}>
          {!scaler && (
            <Checkbox checked={addsScaler} onChange={setAddsScaler}>
              Add a HorizontalPodAutoscaler, to follow the load
            </Checkbox>
          )}
          {form && (
            <FieldRow>
              {scalerField('min', 'Fewest replicas')}
              {scalerField('max', 'Most replicas')}
              {scalerField('target', form.isPercentage ? 'Target, % of request' : 'Target')}
            </FieldRow>
          )}
        </Section>
      )}
      {refusal && <Alert>{refusal}</Alert>}
      <div className={styles.buttons}>
        {load && (
          <Button variant="quiet" icon={Trash2} onClick={() => void make(() => [loadEdit(load, null)])}>
            Remove the load
          </Button>
        )}
        <span />
        <Button onClick={onClose}>Cancel</Button>
        <Button
          type="submit"
          variant="primary"
          disabled={!points || perPodError !== null || Object.keys(form?.errors ?? {}).length > 0}
        >
          Apply
        </Button>
      </div>
    </form>
  );
}

export default function LoadDialog({
  workload,
  metric,
  onClose,
}: {
  workload: Ref;
  metric?: string;
  onClose: () => void;
}) {
  const answer = useQuery('scaling', { ref: workload });
  // What the form starts from must not move with a run that is playing.
  const [scaling, setScaling] = useState(answer);
  if (answer !== undefined && scaling === undefined) setScaling(answer);
  const loads = useRun(({ scenario }) => scenario?.settings.load);
  const [name, setName] = useState(metric);
  const chosen = scaling?.metrics.find((each) => each.name === name) ?? scaling?.metrics[0];
  return (
    <Dialog
      title={`Load on ${parseRef(workload).name}`}
      description="What all its pods are asked for together, over time. Choose a shape, and then drag it in the chart."
      onClose={onClose}
    >
      {scaling === null && <Note>There is no such workload with replicas at this moment.</Note>}
      {scaling && chosen && (
        <div className={styles.form}>
          {scaling.metrics.length > 1 && (
            <Field label="Metric">
              <Select
                value={chosen.name}
                options={scaling.metrics.map((each) => ({ value: each.name, label: metricName(each.name) }))}
                onChange={setName}
              />
            </Field>
          )}
          <LoadForm
            key={chosen.name}
            scaling={scaling}
            metric={chosen}
            load={loads?.find((each) => isLoad({ workload, metric: chosen.name }, each))}
            onClose={onClose}
          />
        </div>
      )}
    </Dialog>
  );
}

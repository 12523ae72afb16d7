import { useEffect, useRef, useState } from 'react';
import type { Migration } from '../../core/analysis/toPool/migration.ts';
import type { Conversion } from '../../core/analysis/toPool/toPool.ts';
import { formatSpan, SECOND } from '../../core/kube/time.ts';
import { withAnalysisWorker } from '../state/analysisClient.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { Alert, Note } from '../kit/text.tsx';
import { askWhatIf } from '../questions/whatIf.ts';
import { change, useDocument } from '../state/document.ts';
import { whenCurrent } from '../state/engine.ts';
import { notify } from '../state/notices.ts';
import { seek, usePlayback } from '../state/playback.ts';
import { select } from '../state/view.ts';
import { perHour, plural } from '../wording/amounts.ts';
import { Consequences, Pools } from './Consequences.tsx';
import { priceOf, Prices } from './Prices.tsx';

function describeMove({ from, until, cost, retirements, pendingBefore, pendingAfter }: Migration): string {
  const failure = retirements.find((each) => each.failure)?.failure;
  const took = until === null ? 'does not end' : `takes ${formatSpan((until - from) * SECOND)}`;
  return [
    failure ? `The move stops: ${failure}.` : `The move ${took}.`,
    cost &&
      `It costs ${perHour(cost.before)} before, at most ${perHour(cost.highest)} during and ${perHour(cost.after)} after, against ${perHour(cost.withoutMove)} without it.`,
    pendingAfter > pendingBefore && `It leaves ${plural(pendingAfter, 'pod')} Pending.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export default function ConvertDialog({ onClose }: { onClose: () => void }) {
  const [text] = useState(() => useDocument.getState().text ?? '');
  const replacesPin = useDocument(({ work }) => work.pinned !== null);
  const closed = useRef<AbortSignal>(undefined);
  const [conversion, setConversion] = useState<Conversion>();
  const [typed, setTyped] = useState<readonly string[]>([]);
  const [failure, setFailure] = useState<Error>();
  const [converting, setConverting] = useState(false);

  useEffect(() => {
    const closing = new AbortController();
    closed.current = closing.signal;
    withAnalysisWorker((api) => api.describeConversion(text), closing.signal).then((described) => {
      setConversion(described);
      setTyped(described.prices.map(({ pricePerHour }) => String(pricePerHour ?? '')));
    }, setFailure);
    return () => closing.abort();
  }, [text]);

  const prices = typed.map(priceOf);
  const ready = conversion && !prices.some((price) => Number.isNaN(price) || (conversion.needsPrices && !price));

  function attempt(action: () => Promise<void>) {
    setFailure(undefined);
    setConverting(true);
    void action()
      .catch(setFailure)
      .finally(() => setConverting(false));
  }

  async function convert() {
    const sides = await withAnalysisWorker((api) => api.convertToPools(text, prices), closed.current);
    onClose();
    change({ text: sides.pools, pinned: sides.groups });
    await whenCurrent();
    askWhatIf('compare');
  }

  async function playMove() {
    const move = await withAnalysisWorker((api) => api.migrate(text, prices), closed.current);
    onClose();
    change({ text: move.text });
    await whenCurrent();
    seek(move.from * SECOND);
    const told = move.retirements.find(({ failure }) => failure) ?? move.retirements[0];
    select(told ? `NodeGroup/${told.nodeGroup}` : null);
    notify(describeMove(move), { action: { label: 'Play', run: () => usePlayback.setState({ playing: true }) } });
  }

  return (
    <Dialog
      title="Compare with Karpenter"
      description="The node groups are pinned as A. B has the same workloads and the same first nodes, under Karpenter."
      size="wide"
      onClose={onClose}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button
            disabled={!ready || converting}
            title="Add the pools, and retire the groups beside them"
            onClick={() => attempt(playMove)}
          >
            Play the move
          </Button>
          <Button variant="primary" disabled={!ready || converting} onClick={() => attempt(convert)}>
            {converting ? 'Converting…' : 'Convert and compare'}
          </Button>
        </>
      }
    >
      {failure && <Alert>The scenario was not converted. {failure.message}</Alert>}
      {!conversion && !failure && <p role="status">Working out the pools…</p>}
      {conversion && (
        <>
          <Pools pools={conversion.pools} />
          <Prices conversion={conversion} typed={typed} onType={setTyped} />
          <Consequences conversion={conversion} />
          {replacesPin && <Note>This takes the place of the A that is pinned now.</Note>}
        </>
      )}
    </Dialog>
  );
}

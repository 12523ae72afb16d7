import { MoveRight } from 'lucide-react';
import { useEffect, useState } from 'react';
import { compareNames } from '../../../core/kube/order.ts';
import { MenuItem, MenuSeparator } from '../../kit/menuParts.tsx';
import { useView } from '../../state/view.ts';
import { drop } from '../drag/drop.ts';
import type { Load, Verdicts } from '../drag/hand.ts';
import { judge } from '../drag/judge.ts';
import { VERDICT_ICONS } from '../drag/VerdictMark.tsx';
import { useGuide } from '../guide.ts';
import { parsePlace, placeName } from '../places.ts';

const MOST_NODES = 48;

export function useVerdicts({ kind, id }: Load): Verdicts | null {
  const [verdicts, setVerdicts] = useState<Verdicts | null>(null);
  useEffect(() => void judge({ kind, id } as Load).then(setVerdicts), [kind, id]);
  return verdicts;
}

/** Every drop as a menu item, for those who would rather not drag. */
export function Destinations({ load, verdicts }: { load: Load; verdicts: Verdicts | null }) {
  const hidden = useView((view) => view.answersHidden);
  const predicting = useGuide(({ onPodDrop }) => onPodDrop !== null && load.kind === 'pod');
  if (!verdicts) return null;
  const judged = load.kind === 'pod' && !hidden;
  const ofKind = (kind: 'node' | 'column') =>
    [...verdicts].filter(([place, { tone }]) => parsePlace(place).kind === kind && (tone !== 'plain' || predicting));
  // By name, since the order of merit would give a lesson's answer away.
  const places = [ofKind('column'), ofKind('node').slice(0, MOST_NODES)].flatMap((some) =>
    some.sort(([a], [b]) => compareNames(a, b)),
  );
  if (places.length === 0) return null;
  return (
    <>
      {load.kind !== 'fault' && <MenuSeparator />}
      {places.map(([place, verdict]) => (
        <MenuItem
          key={place}
          {...(load.kind !== 'fault' && { icon: judged ? VERDICT_ICONS[verdict.tone] : MoveRight })}
          {...((judged || (!verdict.deed && load.kind !== 'pod')) && { hint: verdict.short })}
          onSelect={() => void drop(load, place, verdict)}
        >
          {load.kind !== 'fault' && 'Move to '}
          {placeName(place)}
        </MenuItem>
      ))}
    </>
  );
}

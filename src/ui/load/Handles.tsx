import { tickStep } from 'd3-array';
import type { ScaleLinear } from 'd3-scale';
import { X } from 'lucide-react';
import { useRef, useState, type KeyboardEvent, type PointerEvent } from 'react';
import { pointAfter, totalAt, type LoadPoint } from '../../core/kube/load.ts';
import { formatClock, HOUR, MINUTE, SECOND } from '../../core/kube/time.ts';
import { timeAt, type TimeAxis } from '../charts/timeAxis.ts';
import { IconButton } from '../kit/Button.tsx';
import { scrub } from '../state/transport.ts';
import styles from './load.module.css';
import { dropPoints, keepPoints, movePoints, type ShownLoad } from './shownLoad.ts';
import { baseOf, shownTotal } from './totals.ts';

interface HandlesProps {
  shown: ShownLoad;
  unit: string;
  axis: TimeAxis;
  y: ScaleLinear<number, number>;
  /** The demand's path, which can be dragged anywhere. */
  line: string;
  /** While a point is held, so that the scale stays under the hand. */
  onHold: (held: boolean) => void;
}

interface PointDrag {
  readonly index: number;
  readonly points: readonly LoadPoint[];
  readonly from: { readonly x: number; readonly y: number };
  readonly y: ScaleLinear<number, number>;
  /** The point was made by dragging the line. */
  readonly isNew: boolean;
  moved: boolean;
}

const TIME_STEPS = [1, 5, 15, 30]
  .flatMap((n) => [n * SECOND, n * MINUTE])
  .concat(HOUR, 6 * HOUR)
  .sort((a, b) => a - b);
/** In pixels: the least room for a handle, and how far a press may wander and still be a click. */
const LEAST_GAP = 12;
const SLOP = 4;

const visiblePoints = (points: readonly LoadPoint[], { from, until }: TimeAxis) =>
  [...points.entries()].filter(([, { at }]) => at >= from && at <= until);

export const areCrowded = (points: readonly LoadPoint[], axis: TimeAxis): boolean =>
  visiblePoints(points, axis).length * LEAST_GAP > axis.right - axis.left;

/** The demand's points, over the chart: for a mouse, a finger or the arrow keys. */
export function Handles({ shown, unit, axis, y, line, onHold }: HandlesProps) {
  const { points } = shown.load;
  const layer = useRef<HTMLDivElement>(null);
  const underWay = useRef<PointDrag | null>(null);
  const [active, setActive] = useState<number | null>(null);
  const [, top = 0] = y.domain();
  const base = baseOf(unit, top);
  const totalStep = Math.max(1, tickStep(0, top / base, 50) * base);
  const timeStep = TIME_STEPS.find((step) => axis.x(axis.from + step) - axis.left >= 5) ?? 24 * HOUR;
  const snapped = (value: number, step: number) => Math.round(Math.round(value / step) * step);

  /** A point stays between its neighbours, and within sight. */
  const placed = (all: readonly LoadPoint[], index: number, at: number, total: number) => {
    const earliest = Math.max(axis.from, (all[index - 1]?.at ?? -SECOND) + SECOND);
    const latest = Math.min(axis.until, (all[index + 1]?.at ?? Infinity) - SECOND);
    const time = earliest > latest ? (all[index] as LoadPoint).at : Math.min(latest, Math.max(earliest, at));
    return all.with(index, { at: time, total: Math.max(0, total) });
  };
  const change = (changed: readonly LoadPoint[], focus: number) => {
    movePoints(shown, changed);
    void keepPoints(unit);
    requestAnimationFrame(() => layer.current?.querySelector<HTMLElement>(`[data-point="${focus}"]`)?.focus());
  };
  const withPointAt = (at: number) => {
    const index = pointAfter(shown.load, at);
    if (points[index - 1]?.at === at) return { index: index - 1, points };
    return {
      index,
      points: points.toSpliced(index, 0, { at, total: snapped(totalAt(shown.load, at), totalStep / 10) }),
    };
  };
  const remove = (index: number) => points.length > 1 && change(points.toSpliced(index, 1), Math.max(0, index - 1));
  const timeUnder = ({ clientX }: { clientX: number }) =>
    timeAt(axis, clientX - (layer.current?.getBoundingClientRect().left ?? 0));

  const take = (event: PointerEvent, index: number | null) => {
    if (event.button !== 0) return;
    const start = index === null ? withPointAt(snapped(timeUnder(event), timeStep)) : { index, points };
    underWay.current = {
      ...start,
      from: { x: event.clientX, y: event.clientY },
      y,
      isNew: index === null,
      moved: false,
    };
    event.currentTarget.setPointerCapture(event.pointerId);
  };
  const drag = ({ clientX, clientY }: PointerEvent) => {
    const held = underWay.current;
    if (!held) return;
    const [dx, dy] = [clientX - held.from.x, clientY - held.from.y];
    if (!held.moved && Math.hypot(dx, dy) < SLOP) return;
    const { at, total } = held.points[held.index] as LoadPoint;
    held.moved = true;
    onHold(true);
    setActive(held.index);
    // A drag that is nearly upright keeps its time, and one that is nearly level its total.
    const newTime = Math.abs(dx) < 2 * SLOP ? at : snapped(timeAt(axis, axis.x(at) + dx), timeStep);
    const newTotal =
      Math.abs(dy) < SLOP
        ? total
        : snapped(held.y.invert(held.y(total) + dy), tickStep(0, (held.y.domain()[1] ?? 0) / base, 50) * base);
    movePoints(shown, placed(held.points, held.index, newTime, newTotal));
  };
  const release = (event: PointerEvent | null) => {
    const held = underWay.current;
    underWay.current = null;
    onHold(false);
    if (held?.isNew) setActive(null);
    if (held?.moved) void (event ? keepPoints(unit) : dropPoints());
    else if (held?.isNew && event) scrub(timeUnder(event));
  };

  const press = (event: KeyboardEvent, index: number) => {
    const { at, total } = points[index] as LoadPoint;
    const times = event.shiftKey ? 10 : 1;
    const nudge = (right: number, up: number) =>
      change(
        placed(
          points,
          index,
          right ? snapped(at + right * times * timeStep, timeStep) : at,
          up ? snapped(total + up * times * totalStep, totalStep) : total,
        ),
        index,
      );
    const add = () => {
      const added = withPointAt(snapped((at + Math.min(axis.until, points[index + 1]?.at ?? axis.until)) / 2, SECOND));
      change(added.points, added.index);
    };
    const run = {
      ArrowUp: () => nudge(0, 1),
      ArrowDown: () => nudge(0, -1),
      ArrowLeft: () => nudge(-1, 0),
      ArrowRight: () => nudge(1, 0),
      Enter: add,
      Delete: () => remove(index),
      Backspace: () => remove(index),
      Escape: underWay.current && (() => release(null)),
    }[event.key];
    if (!run || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    run();
  };

  const labelled = points[active ?? -1];
  return (
    <div
      ref={layer}
      className={styles.handles}
      onPointerMove={drag}
      onPointerUp={release}
      onPointerCancel={() => release(null)}
      onBlur={({ relatedTarget }) => !layer.current?.contains(relatedTarget) && setActive(null)}
    >
      <svg aria-hidden>
        <path
          d={line}
          className={styles.grip}
          onPointerDown={(event) => take(event, null)}
          onDoubleClick={(event) => {
            const added = withPointAt(snapped(timeUnder(event), timeStep));
            change(added.points, added.index);
          }}
        />
      </svg>
      {visiblePoints(points, axis).map(([index, { at, total }]) => (
        <div
          key={index}
          role="slider"
          tabIndex={0}
          className={styles.handle}
          style={{ left: axis.x(at), top: y(total) }}
          data-point={index}
          data-active={index === active || undefined}
          aria-label={`Point ${index + 1} of the load`}
          aria-description="The arrow keys move it, Enter adds a point after it, and Delete removes it."
          aria-orientation="vertical"
          aria-valuemin={0}
          aria-valuemax={top / 1000}
          aria-valuenow={total / 1000}
          aria-valuetext={`${shownTotal(unit, total)} at ${formatClock(at)}`}
          onFocus={() => setActive(index)}
          onPointerDown={(event) => take(event, index)}
          onDoubleClick={() => remove(index)}
          onKeyDown={(event) => press(event, index)}
        />
      ))}
      {labelled && active !== null && labelled.at >= axis.from && labelled.at <= axis.until && (
        <div
          className={styles.bubble}
          data-side={axis.x(labelled.at) > axis.right - 190 ? 'left' : 'right'}
          style={{ left: axis.x(labelled.at), top: y(labelled.total) }}
        >
          <b>{shownTotal(unit, labelled.total)}</b> at {formatClock(labelled.at)}
          {points.length > 1 && (
            <IconButton
              small
              icon={X}
              label="Remove this point"
              tabIndex={-1}
              onPointerDown={(event) => event.preventDefault()}
              onClick={() => remove(active)}
            />
          )}
        </div>
      )}
    </div>
  );
}

import { create } from 'zustand';
import { notify } from '../../state/notices.ts';
import { holdClock } from '../../state/playback.ts';
import { useRun } from '../../state/run.ts';
import { fly, likenessOf } from '../motion/flight.ts';
import { drawn } from '../places.ts';
import { selectPod } from '../selecting.ts';
import { isArrow, placeAround, placeAt, placeToward, type Point } from './aim.ts';
import { drop } from './drop.ts';
import { FAULTS } from './faults.ts';
import { elementOf, EMPTY_HAND, useHand, type Load, type Verdicts } from './hand.ts';
import { judge } from './judge.ts';

/** The picture that follows the pointer. Apart from the hand, so that a move redraws nothing else. */
export const useCarried = create<{ likeness: HTMLElement | null; at: Point }>(() => ({
  likeness: null,
  at: { x: 0, y: 0 },
}));

interface Gesture {
  readonly load: Load;
  readonly judged: Promise<Verdicts>;
  readonly listening: AbortController;
  /** Null for the keyboard. */
  pointer: Point | null;
  /** Arrow keys wait for the verdicts, which say where the load may go. */
  steps: Promise<unknown>;
}

let gesture: Gesture | null = null;

function aim(current: Gesture): void {
  const over = current.pointer && placeAt(current.pointer);
  if (current.pointer && over !== useHand.getState().over) useHand.setState({ over });
}

function followPointer(current: Gesture, grip: Point): void {
  const options = { signal: current.listening.signal, capture: true, passive: true };
  const move = ({ clientX: x, clientY: y }: PointerEvent) => {
    current.pointer = { x, y };
    useCarried.setState({ at: { x: x - grip.x, y: y - grip.y } });
    aim(current);
  };
  window.addEventListener('pointermove', move, options);
  window.addEventListener('pointerup', move, options);
  window.addEventListener('scroll', () => aim(current), options);
}

export function lift(load: Load, start: Event): void {
  const element = elementOf(load);
  if (!element) return;
  const { left: x, top: y } = element.getBoundingClientRect();
  const pointer = start instanceof PointerEvent ? { x: start.clientX, y: start.clientY } : null;
  holdClock(true);
  useCarried.setState({ likeness: likenessOf(element), at: pointer ? { x, y } : { x: x + 6, y: y - 6 } });
  useHand.setState({ ...EMPTY_HAND, load });
  const judged = judge(load);
  const current: Gesture = { load, judged, pointer, listening: new AbortController(), steps: judged };
  gesture = current;
  if (pointer) followPointer(current, { x: pointer.x - x, y: pointer.y - y });
  void judged.then((verdicts) => {
    if (useHand.getState().load !== load) return;
    useHand.setState({ verdicts });
    aim(current);
    // In a large cluster a selection changes the filters, and so what is under the pointer: it waits for the drop.
    if (load.kind === 'pod' && !useRun.getState().large) selectPod(load.id);
  });
}

function step(load: Load, code: string): void {
  const { over, load: held } = useHand.getState();
  const source = elementOf(load);
  const from = (over !== null && drawn('place', over)) || placeAround(source) || source;
  const next = from && held === load && placeToward(code, from);
  if (!next) return;
  (next.firstElementChild ?? next).scrollIntoView({ block: 'nearest', inline: 'nearest' });
  if (next.dataset.node !== undefined) next.scrollIntoView({ block: 'nearest' });
  const { left, width, top } = next.getBoundingClientRect();
  const carried = useCarried.getState().likeness?.offsetWidth ?? 0;
  useCarried.setState({ at: { x: left + Math.max(8, width - carried - 12), y: top + 24 } });
  useHand.setState({ over: next.dataset.place ?? null });
}

export function stepByKey(event: KeyboardEvent): undefined {
  const current = gesture;
  if (!current || !isArrow(event.code)) return;
  event.preventDefault();
  current.steps = current.steps.then(() => step(current.load, event.code));
}

/** The load travels from the hand to wherever it now is: its new place, or back to its old one. */
function putDown({ load, pointer }: Gesture): void {
  const { at } = useCarried.getState();
  useHand.setState(EMPTY_HAND);
  useCarried.setState({ likeness: null });
  holdClock(false);
  requestAnimationFrame(() => {
    const element = elementOf(load);
    if (!element) return;
    if (!pointer) (element.querySelector<HTMLElement>('button[data-handle]') ?? element).focus();
    if (load.kind !== 'fault') fly([{ element, from: at }]);
  });
  if (load.kind === 'pod' && useRun.getState().large) setTimeout(() => selectPod(load.id));
}

export async function letGo(cancelled: boolean): Promise<void> {
  const current = gesture;
  if (!current) return;
  gesture = null;
  current.listening.abort();
  const { load } = current;
  try {
    if (cancelled) return;
    const [verdicts] = await Promise.all([current.judged, current.steps]);
    const { over } = useHand.getState();
    const verdict = over === null ? undefined : verdicts.get(over);
    if (over !== null && verdict) await drop(load, over, verdict);
    else if (load.kind === 'fault') notify(`Drop ${FAULTS[load.id].label} on ${FAULTS[load.id].onto}.`);
  } finally {
    if (useHand.getState().load === load) putDown(current);
  }
}

export interface Flight {
  readonly element: HTMLElement;
  /** Where its top left corner was, in the viewport. */
  readonly from: { readonly x: number; readonly y: number };
}

const FLIGHT_MS = 420;
const STAGGER_MS = 35;
const LONGEST_WAIT_MS = 300;
const IDENTITIES = ['data-zone', 'data-node', 'data-pod', 'data-place', 'data-handle', 'data-fault', 'data-volume'];

const landings = new WeakMap<HTMLElement, () => void>();

export const prefersStillness = (): boolean => matchMedia('(prefers-reduced-motion: reduce)').matches;

/** A picture of an element, which nothing can mistake for the element itself. */
export function likenessOf(element: HTMLElement): HTMLElement {
  const likeness = element.cloneNode(true) as HTMLElement;
  for (const part of [likeness, ...likeness.querySelectorAll('*')])
    for (const name of [...IDENTITIES, 'data-lifted', 'data-pointed', 'aria-label']) part.removeAttribute(name);
  likeness.inert = true;
  likeness.ariaHidden = 'true';
  likeness.style.width = `${element.offsetWidth}px`;
  return likeness;
}

/** Shows elements travelling to where they now are. A likeness makes the trip, since the board's scrollers would clip it. */
export function fly(flights: readonly Flight[]): void {
  if (prefersStillness()) return;
  const trips = flights.map(({ element, from }) => ({
    element,
    from,
    to: element.getBoundingClientRect(),
    likeness: likenessOf(element),
  }));
  trips.forEach(({ element, from, to, likeness }, index) => {
    landings.get(element)?.();
    Object.assign(likeness.style, { position: 'fixed', zIndex: '30', left: `${to.x}px`, top: `${to.y}px` });
    document.body.append(likeness);
    const delay = Math.min(index * STAGGER_MS, LONGEST_WAIT_MS);
    const hidden = element.animate({ opacity: [0, 0] }, delay + FLIGHT_MS);
    const trip = likeness.animate(
      { translate: [`${from.x - to.x}px ${from.y - to.y}px`, '0 0'] },
      { duration: FLIGHT_MS, delay, easing: 'cubic-bezier(0.3, 0, 0.15, 1)', fill: 'backwards' },
    );
    const land = () => {
      likeness.remove();
      hidden.cancel();
    };
    trip.onfinish = land;
    landings.set(element, land);
  });
}

import type { CSSProperties } from 'react';

const COLOURS = 8;
const DOMAIN_COLOURS = 6;
/** Circle, square, leaf, drop and shield, so that colour is never the only signal. */
const SHAPES = ['50%', '18%', '50% 12%', '50% 50% 50% 12%', '14% 14% 50% 50%'];

export const lookColour = (look: number): string => `var(--look-${look % COLOURS})`;

/** Sets `--look` and the shape, for an element that stands for a workload's pod. */
export const lookStyle = (look: number): CSSProperties =>
  ({ '--look': lookColour(look), borderRadius: SHAPES[look % SHAPES.length] }) as CSSProperties;

/** By the domain's place among the sorted domains. */
export const domainColour = (index: number): string => `var(--domain-${index % DOMAIN_COLOURS})`;

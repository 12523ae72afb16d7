import { loadScenario } from '../load.ts';
import type { Loaded } from '../loadResult.ts';
import { encodeLink } from './encoding.ts';
import { redact, type LeftOut } from './redact.ts';
import { replaceNames } from './replaceNames.ts';
import { LIMITS, LimitError } from '../../kube/limits.ts';
import { strToU8 } from 'fflate';

export interface Link {
  /** `v1=DATA`, to go after a `#`; null when the text is over a link's limit. */
  readonly fragment: string | null;
  /** What it holds. */
  readonly text: string;
  readonly leftOut: LeftOut;
}

/** `loaded` is what the text loads as. */
export function makeLink(fullText: string, loaded: Loaded, neutralNames = false): Link {
  const { text: redacted, leftOut } = redact(fullText, loaded);
  const text = neutralNames ? replaceNames(redacted) : redacted;
  return { fragment: strToU8(text).length > LIMITS.linkSize ? null : encodeLink(text), text, leftOut };
}

/** `v1=DATA` for a text that loads: only then can its secrets be found and left out. */
export function linkFragment(text: string): string {
  const loaded = loadScenario([{ name: 'scenario.yaml', text }]);
  if (!loaded.ok) throw new Error(`A link needs a scenario that loads: ${loaded.errors[0]?.message}`);
  const { fragment } = makeLink(text, loaded);
  if (fragment === null)
    throw new LimitError(`A link holds at most ${LIMITS.linkSize / 2 ** 20} MiB of text. Share the file.`);
  return fragment;
}

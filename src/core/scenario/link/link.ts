import { strToU8 } from 'fflate';
import { LimitError, LIMITS } from '../../kube/limits.ts';
import { loadScenario } from '../load.ts';
import type { Loaded } from '../loadResult.ts';
import { encodeLink } from './encoding.ts';
import { redact, type LeftOut } from './redact.ts';
import { replaceNames } from './replaceNames.ts';

export interface LoadedText {
  readonly text: string;
  readonly loaded: Loaded;
}

export interface Link {
  /** `v1=DATA`, then `&a=DATA` for a pinned text; null when a text is over a link's limit. */
  readonly fragment: string | null;
  /** What it holds. */
  readonly text: string;
  readonly leftOut: LeftOut;
  /** It holds the very texts that it was made from. */
  readonly whole: boolean;
}

/** Null for a text that does not load: its secrets cannot be found, so no link may hold it. */
export function loadText(text: string): LoadedText | null {
  const loaded = loadScenario([{ name: 'scenario.yaml', text }]);
  return loaded.ok ? { text, loaded } : null;
}

export function makeLink(main: LoadedText, pinned: LoadedText | null = null, neutralNames = false): Link {
  const { text: redacted, leftOut } = redact(main.text, main.loaded);
  const both = pinned ? [redacted, redact(pinned.text, pinned.loaded).text] : [redacted];
  const [text = '', other] = neutralNames ? both.map((each) => replaceNames(each, both)) : both;
  const fits = [text, other ?? ''].every((each) => strToU8(each).length <= LIMITS.linkSize);
  const fragment = fits ? encodeLink(text) + (other === undefined ? '' : encodeLink(other).replace('v1=', '&a=')) : null;
  return { fragment, text, leftOut, whole: text === main.text && other === pinned?.text };
}

/** `v1=DATA`, to go after a `#`, for a text that loads. */
export function linkFragment(text: string): string {
  const main = loadText(text);
  if (!main) throw new Error('A link needs a scenario that loads.');
  const { fragment } = makeLink(main);
  if (fragment === null) throw new LimitError(`A link holds at most ${LIMITS.linkSize / 2 ** 20} MiB of text. Share the file.`);
  return fragment;
}

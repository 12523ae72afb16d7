import { deflateSync, Inflate, strFromU8, strToU8 } from 'fflate';
import { LIMITS } from '../../kube/limits.ts';

// Browsers and Node both have these, though the language does not.
declare const atob: (base64: string) => string;
declare const btoa: (binary: string) => string;
declare const TextDecoder: new (
  label: string,
  options: { fatal: boolean; ignoreBOM: boolean },
) => { decode(bytes?: Uint8Array, options?: { stream: boolean }): string };

export type DecodedLink =
  | { readonly ok: true; readonly text: string }
  | { readonly ok: false; readonly message: string };

const CUT_OFF = 'This link is cut off, as chat tools do to long links. Ask for the whole link, or for the file.';
const DAMAGED = 'This link is damaged: some of it was changed or lost on the way. Ask for it again, or for the file.';
const TOO_LARGE = `This link holds more than ${LIMITS.linkSize / 2 ** 20} MiB of text, which is the limit. Ask for the file.`;
const NEWER = 'This link was made by a newer Skewlab. Reload the page to update it, or ask for the file.';

/** Deflate shrinks a thousandfold at most, so a step overshoots the size limit by a few megabytes only. */
const INFLATE_STEP = 4096;
const UNEXPECTED_END = 0;

/** `v1=DATA`, holding the text exactly as it is. */
export function encodeLink(text: string): string {
  const base64 = btoa(strFromU8(deflateSync(strToU8(text), { level: 9 }), true));
  return `v1=${base64.replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '')}`;
}

function inflate(bytes: Uint8Array): DecodedLink {
  const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });
  let text = '';
  let size = 0;
  const inflater = new Inflate((chunk, last) => {
    size += chunk.length;
    text += decoder.decode(chunk, { stream: !last });
  });
  for (let at = 0; at < bytes.length; at += INFLATE_STEP) {
    inflater.push(bytes.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= bytes.length);
    if (size > LIMITS.linkSize) return { ok: false, message: TOO_LARGE };
  }
  return { ok: true, text };
}

/** Reads what `encodeLink` wrote. It never throws. */
export function decodeLink(fragment: string): DecodedLink {
  const [, version, data = ''] = /^v(\d+)=([\w-]*)=*$/.exec(fragment) ?? [];
  if (/^v(?!1=)\d+=/.test(fragment)) return { ok: false, message: NEWER };
  if (!version) return { ok: false, message: /(…|\.\.\.)$/.test(fragment) ? CUT_OFF : DAMAGED };
  if (data === '' || data.length % 4 === 1) return { ok: false, message: CUT_OFF };
  try {
    return inflate(strToU8(atob(data.replaceAll('-', '+').replaceAll('_', '/')), true));
  } catch (error) {
    return { ok: false, message: (error as { code?: unknown }).code === UNEXPECTED_END ? CUT_OFF : DAMAGED };
  }
}

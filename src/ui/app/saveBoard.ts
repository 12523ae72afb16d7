import { toPng, toSvg } from 'html-to-image';
import { download } from '../kit/download.ts';

function blobOf(dataUrl: string, type: string): Blob {
  const data = dataUrl.slice(dataUrl.indexOf(',') + 1);
  // Not by fetch, which the page's policy keeps to its own origin.
  return new Blob(
    [type === 'image/png' ? Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)) : decodeURIComponent(data)],
    { type },
  );
}

/** The tray and the columns, whole, however far they scroll. */
export async function saveBoard(format: 'svg' | 'png'): Promise<void> {
  const field = document.querySelector<HTMLElement>('[data-board] > :has([aria-label="Pending pods"])');
  if (!field) return;
  const scrollers = [field, ...field.querySelectorAll('*')];
  const hidden = (side: 'Width' | 'Height') =>
    Math.max(
      ...scrollers.map((element) =>
        getComputedStyle(element).overflow.includes('auto') ? element[`scroll${side}`] - element[`client${side}`] : 0,
      ),
    );
  const [width, height] = [field.offsetWidth + hidden('Width'), field.offsetHeight + hidden('Height')];
  const before = field.style.cssText;
  // Styles are copied as computed, so the board itself has to be at full size for a moment.
  Object.assign(field.style, { flex: 'none', width: `${width}px`, height: `${height}px` });
  try {
    const picture = await (format === 'svg' ? toSvg : toPng)(field, {
      skipFonts: true,
      pixelRatio: 2,
      backgroundColor: getComputedStyle(document.body).backgroundColor,
    });
    download(`board.${format}`, blobOf(picture, format === 'svg' ? 'image/svg+xml' : 'image/png'));
  } finally {
    field.style.cssText = before;
  }
}

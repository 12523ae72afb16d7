import { expect, settled } from './support.ts';

export const tray = (page) => page.getByRole('group', { name: 'Pending pods' });
export const fault = (page, name) => page.locator(`[data-fault="${name}"]`);
export const handleOf = (nodeCard) => nodeCard.locator('[data-handle]').first();

/** A zone is aimed at by its header, which is on none of its nodes. */
async function pointOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  const isZone = (await locator.getAttribute('data-zone')) !== null;
  return { x: x + width / 2, y: y + (isZone ? 14 : height / 2) };
}

const lifted = (page) => expect(page.locator('[data-lifted]')).toBeAttached();

async function landed(page) {
  await expect(page.locator('[data-lifted]')).toHaveCount(0);
  await settled(page);
}

/** Picks something up and keeps the button down. */
export async function liftByMouse(page, source) {
  await source.scrollIntoViewIfNeeded();
  const { x, y } = await pointOf(source);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + 8, y + 4, { steps: 2 });
  await lifted(page);
}

export async function dropByMouse(page, target) {
  const { x, y } = await pointOf(target);
  await page.mouse.move(x, y, { steps: 4 });
  await page.mouse.up();
  await landed(page);
}

export async function dragByMouse(page, source, target) {
  await liftByMouse(page, source);
  await dropByMouse(page, target);
}

/** The page's context needs `hasTouch`. */
export async function dragByTouch(page, source, target) {
  const screen = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
  await source.scrollIntoViewIfNeeded();
  const from = await pointOf(source);
  await touch('touchStart', from);
  await touch('touchMove', { x: from.x + 20, y: from.y + 4 });
  await lifted(page);
  await touch('touchMove', await pointOf(target));
  await touch('touchEnd');
  await landed(page);
}

export async function liftByKeyboard(page, source) {
  await source.focus();
  await page.keyboard.press('Space');
  await lifted(page);
  // The keyboard sensor begins to listen one task after the lift.
  await page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
}

/** The arrow that leads from the place that is aimed at toward the target, or null once there. */
const arrowToward = (target) =>
  target.evaluate((goal) => {
    const over = document.querySelector('[data-over]');
    if (over === goal) return null;
    const [from, to] = [over.getBoundingClientRect(), goal.getBoundingClientRect()];
    if (to.left >= from.right) return 'ArrowRight';
    if (to.right <= from.left) return 'ArrowLeft';
    if (to.top < from.top) return 'ArrowUp';
    return 'ArrowDown';
  });

/** Steers with the arrow keys alone, as someone who watches the board would. */
export async function dragByKeyboard(page, source, target) {
  await liftByKeyboard(page, source);
  const firstKeys = ['ArrowDown', 'ArrowRight', 'ArrowLeft', 'ArrowUp'];
  await expect(async () => {
    const aimed = (await page.locator('[data-over]').count()) > 0;
    const arrow = aimed ? await arrowToward(target) : (firstKeys.shift() ?? 'ArrowDown');
    if (arrow) await page.keyboard.press(arrow);
    expect(arrow).toBeNull();
  }).toPass({ intervals: [20] });
  await page.keyboard.press('Space');
  await landed(page);
}

import { button, pods, STORY } from './editing.ts';
import { expect, heldBy, openScenario, test } from './support.ts';

/** The next request for an example, which waits until the test lets it go on. */
const held = (page, number) => new Promise((resolve) => void page.route(`**/examples/${number}-*`, resolve));
const goTo = (page, hash) => page.evaluate((to) => (location.hash = to), hash);

async function pickExample11(page) {
  await page.getByRole('button', { name: /^Examples/ }).click();
  await page.getByRole('button', { name: /^Two constraints at once/ }).click();
}

test('going back while an address is still opening keeps the board', async ({ page }) => {
  await openScenario(page, STORY);
  const [address, request] = [page.url(), held(page, '10')];
  await goTo(page, 'example=10-zone-spread');
  const route = await request;
  await page.goBack();
  await Promise.all([page.waitForEvent('requestfinished'), route.continue()]);
  await button(page, 'Raise replicas of web').click();
  await expect.poll(() => heldBy(page.url())).toBe(heldBy(address).replace('replicas: 2', 'replicas: 3'));
});

test('an address that is still opening stays through an edit', async ({ page }) => {
  await openScenario(page, STORY);
  const request = held(page, '10');
  await goTo(page, 'example=10-zone-spread');
  await request;
  await button(page, 'Raise replicas of web').click();
  await expect(pods(page)).toHaveCount(3);
  // Long enough for the address to have followed the edit.
  await page.waitForTimeout(1500);
  await expect(page).toHaveURL(/#example=10-zone-spread$/);
});

test('while the first example hangs, another opens, and the address follows it', async ({ page }) => {
  const request = held(page, '10');
  await page.goto('#example=10-zone-spread');
  await request;
  await pickExample11(page);
  await expect.poll(() => heldBy(page.url())).toContain('Two constraints at once');
});

test('the first example still opens if the one picked meanwhile fails', async ({ page }) => {
  const request = held(page, '10');
  await page.route('**/examples/11-*', (route) => route.abort());
  await page.goto('#example=10-zone-spread');
  const route = await request;
  await pickExample11(page);
  await expect(page.getByText('The example could not be loaded.')).toBeVisible();
  await route.continue();
  await expect(page.locator('[data-pod]').first()).toBeVisible();
});

import { readFileSync } from 'node:fs';
import { expectAccessible } from './accessibility.ts';
import { dragByMouse, dragByTouch, liftByMouse, tray } from './dragging.ts';
import { button, dialog, submit } from './editing.ts';
import { example, expect, heldBy, inspector, node, openScenario, pod, seekTo, settled, test } from './support.ts';

const SKEW = readFileSync('public/lessons/domains-and-skew.yaml', 'utf8');

const lesson = (page) => page.getByRole('region', { name: 'Lesson' });
const clock = (page) => page.getByRole('textbox', { name: 'Time' });
const choices = (page) => lesson(page).getByRole('group', { name: 'Your prediction' }).getByRole('button');
const next = (page) => button(lesson(page), 'Next').click();
const veil = (page) => page.locator('[data-chart] [data-hidden]');

async function open(page, name) {
  await page.goto(`#lesson=${name}`);
  await expect(lesson(page)).toContainText('step 1 of');
  await settled(page);
}

/** Answers every question with its first choice. */
async function reachGoal(page, name) {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await open(page, name);
  const last = Number(/of (\d+)/.exec(await lesson(page).locator('header').innerText())[1]);
  for (let step = 1; step < last; step++) {
    await expect(lesson(page)).toContainText(`step ${step} of`);
    if (await choices(page).count()) await choices(page).first().click();
    await next(page);
  }
  await expect(lesson(page).getByRole('img', { name: 'fails' }).first()).toBeVisible();
  await settled(page);
}

test('a newcomer finds a lesson and finishes it by mouse', async ({ page }) => {
  await page.goto('');
  await page
    .getByRole('note', { name: 'Hint' })
    .getByRole('button', { name: /Take a lesson/ })
    .click();
  await expect(dialog(page)).toContainText('First steps');
  await expectAccessible(page, '[role=dialog]');
  await dialog(page)
    .getByRole('button', { name: /^Skew is a subtraction/ })
    .click();
  await expect(page.locator('[data-zone="zone-c"][data-pointed]')).toBeVisible();
  await next(page);
  await dragByMouse(page, pod(page, 'web-1-1'), node(page, 'c1'));
  await expect(lesson(page)).toContainText('Right: zone-c');
  await expect(node(page, 'c1').locator('[data-pod]')).toHaveText(['3', '6']);
  await expect(inspector(page)).toContainText('Only zone-c');
  await next(page);
  await button(lesson(page), '9').click();
  await expect(lesson(page)).toContainText('What happens: 8');
  await expectAccessible(page, '[aria-label="Lesson"]');
  await next(page);
  await button(lesson(page), 'Hint').click();
  await expect(lesson(page)).toContainText('Either the ceiling has to rise');
  await button(page, 'Raise maxSkew of web by zone').click();
  await expect(lesson(page)).toContainText('Solved.');
  await expect(lesson(page).getByRole('link')).toHaveAttribute('href', /^https:\/\/kubernetes\.io\//);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expectAccessible(page, '[aria-label="Lesson"]');
  await button(page, 'Next lesson').click();
  await expect(lesson(page)).toContainText('Hard rules and soft rules');
});

test('a lesson is finished by keyboard alone', async ({ page }) => {
  const press = async (name) => {
    await expect(button(page, name)).toBeVisible();
    await expect(async () => {
      await page.keyboard.press('Tab');
      expect(await button(page, name).evaluate((element) => element === document.activeElement)).toBe(true);
    }).toPass({ intervals: [0] });
    await page.keyboard.press('Enter');
  };
  await open(page, 'domains-and-skew');
  for (const name of ['Next', 'zone-c']) await press(name);
  await expect(lesson(page).getByRole('group', { name: 'What happened' })).toBeFocused();
  for (const name of ['Next', '8', 'Next', 'Raise maxSkew of web by zone']) await press(name);
  await expect(lesson(page).getByRole('status')).toContainText('Solved.');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true });

  async function expectBoardInView(page) {
    await expect(async () => {
      const [top, card, sheet] = await Promise.all(
        [tray(page), node(page, 'c1'), lesson(page)].map((part) => part.boundingBox()),
      );
      expect(top.y).toBeGreaterThanOrEqual(0);
      expect(card.y + card.height).toBeLessThanOrEqual(sheet.y);
    }).toPass();
  }

  test('a lesson is finished by touch, with the board in view', async ({ page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    await open(page, 'domains-and-skew');
    await expectBoardInView(page);
    await button(page, 'Next').tap();
    await dragByTouch(page, pod(page, 'web-1-1'), node(page, 'b1'));
    await expect(lesson(page)).toContainText('You said: zone-b');
    await button(page, 'Next').tap();
    await button(lesson(page), '8').tap();
    await expect(lesson(page)).toContainText('Right: 8');
    await expectBoardInView(page);
    await button(page, 'Next').tap();
    await button(page, 'Raise maxSkew of web by zone').tap();
    await expect(lesson(page).getByText('Solved.')).toBeInViewport();
    await expectBoardInView(page);
  });

  test('every choice is in sight, and the board is once one is made', async ({ page }) => {
    await page.emulateMedia({ reducedMotion: 'reduce' });
    for (const name of ['a-rule-from-another-app', 'three-pods-three-nodes']) {
      await page.goto('about:blank');
      await open(page, name);
      await button(page, 'Next').tap();
      await expect(choices(page).last()).toBeInViewport({ ratio: 1 });
      await choices(page).last().tap();
      await expect(lesson(page).getByRole('group', { name: 'What happened' })).toBeVisible();
      await settled(page);
      await expectBoardInView(page);
    }
  });

  test('the controls that a hint names are one tap away', async ({ page }) => {
    await reachGoal(page, 'what-a-domain-is');
    await button(page, 'Hint').tap();
    await button(page, 'Controls').tap();
    await expect(async () => {
      const [pencil, sheet] = await Promise.all([button(page, 'Edit web').boundingBox(), lesson(page).boundingBox()]);
      expect(pencil.y).toBeGreaterThanOrEqual(0);
      expect(pencil.y + pencil.height).toBeLessThanOrEqual(sheet.y);
    }).toPass();
  });
});

test('nothing gives an answer away before the learner commits', async ({ page }) => {
  await open(page, 'domains-and-skew');
  await expect(veil(page)).toBeVisible();
  await next(page);
  for (const name of ['Play', 'What if…']) await expect(button(page, name)).toBeDisabled();
  await expect(page.locator('[data-chart="domain-counts"]').last()).toContainText('zone-c');
  await expect(page.getByRole('region', { name: 'Timeline' })).not.toContainText('Pending');
  await liftByMouse(page, pod(page, 'web-1-1'));
  await expect(page.locator('[data-board]')).not.toContainText(/skew/i);
  await expect(inspector(page)).toContainText('once you have made your prediction');
  await page.keyboard.press('Escape');
  await page.mouse.up();
  await button(lesson(page), 'zone-a').click();
  await expect(lesson(page)).toContainText('What happens: zone-c');
  // The next question is about 1:00.
  await expect(veil(page)).toBeVisible();
  await seekTo(page, 90);
  await expect(clock(page)).toHaveValue('0:35');
  await next(page);
  await button(lesson(page), '8').click();
  await expect(veil(page)).toHaveCount(0);
});

test('deleting the workload or placing a pod by hand solves nothing, and reset and the solution work', async ({
  page,
}) => {
  await reachGoal(page, 'two-constraints');
  await dragByMouse(page, pod(page, 'web-1-6'), node(page, 'c1'));
  await expect(lesson(page)).toContainText('You placed web-1-6 by hand');
  await button(page, 'Reset').click();
  await expect(tray(page).locator('[data-pod]')).toHaveCount(1);
  await button(page, 'Remove web').click();
  await expect(lesson(page)).toContainText('That only hides the problem');
  await button(page, 'Show a solution').click();
  await expect(lesson(page)).toContainText('With a soft node rule');
  await expect(lesson(page)).toContainText('Solved.');
});

test('a fix that is made at the end of the run is offered an earlier time', async ({ page }) => {
  await reachGoal(page, 'a-zone-goes-dark');
  await seekTo(page, 600);
  await node(page, 'c1').click({ button: 'right', position: { x: 80, y: 12 } });
  await page.getByRole('menuitem', { name: 'Remove' }).click();
  await button(lesson(page), 'Do it at 7:30').click();
  await expect(lesson(page)).toContainText('Solved.');
});

test('the first lesson is solved in a form, as its hint says', async ({ page }) => {
  await reachGoal(page, 'what-a-domain-is');
  await button(page, 'Edit web').click();
  await dialog(page).getByRole('tab', { name: 'Spread' }).click();
  await dialog(page).getByLabel('topologyKey', { exact: true }).fill('topology.kubernetes.io/zone');
  await submit(page, 'Save');
  await expect(lesson(page)).toContainText('Solved.');
});

test('a fix that misses the goal by being rolled out says so', async ({ page }) => {
  await reachGoal(page, 'a-rule-from-another-app');
  const mend = async (action) => {
    await button(page, 'Edit web').click();
    await dialog(page).getByRole('tab', { name: 'Spread' }).click();
    await dialog(page).getByLabel('Key', { exact: true }).fill('app');
    await submit(page, action);
  };
  await mend('Roll out now, at 0:40');
  await expect(lesson(page)).toContainText('You rolled that out in mid-run');
  await button(page, 'Reset').click();
  await expect(lesson(page)).not.toContainText('You rolled that out in mid-run');
  await mend('Save');
  await expect(lesson(page)).toContainText('Solved.');
});

test('a question repeats the step before it only while the board is as that step left it', async ({ page }) => {
  await open(page, 'a-rule-from-another-app');
  await next(page);
  await expect(choices(page).first()).toBeVisible();
  await expect(lesson(page)).toContainText('Three empty nodes');
  await page.goto('about:blank');
  await open(page, 'what-a-domain-is');
  await next(page);
  await expect(lesson(page)).toContainText('sorted by the hostname label');
  await next(page);
  await expect(choices(page).first()).toBeVisible();
  await expect(lesson(page)).not.toContainText('sorted by the hostname label');
});

test('a line never breaks inside a name', async ({ page }) => {
  const words = 'In zone-b is `pod-template-hash` and '.repeat(12);
  await openScenario(page, SKEW.replace('Each zone is a domain.', words));
  const names = lesson(page).getByText(/^(zone-b|pod-template-hash)$/);
  await expect(names).toHaveCount(24);
  expect(await names.evaluateAll((all) => all.filter((name) => name.getClientRects().length > 1).length)).toBe(0);
});

test('a reload keeps the step, the learner’s changes, the reset and what was solved', async ({ page }) => {
  await reachGoal(page, 'domains-and-skew');
  await button(page, 'Raise maxSkew of web by zone').click();
  await expect(lesson(page)).toContainText('Solved.');
  await page.reload();
  await expect(lesson(page)).toContainText('Solved.');
  await button(page, 'Reset').click();
  await expect(lesson(page)).toContainText('it is 8 at 2:00');
  await button(page, 'Lessons').click();
  await expect(dialog(page).getByRole('button', { name: /Solved/ })).toHaveText([/Skew is a subtraction/]);
});

test('a lesson is stored as solved by the time that the page says so', async ({ page }) => {
  await reachGoal(page, 'domains-and-skew');
  await page.evaluate(() =>
    new MutationObserver(() => {
      if (document.querySelector('[data-solved]')) window.storedThen ??= localStorage.getItem('skewlab-lessons') ?? '';
    }).observe(document.body, { childList: true, subtree: true }),
  );
  await button(page, 'Show a solution').click();
  await expect(lesson(page)).toContainText('Solved.');
  expect(await page.evaluate(() => window.storedThen)).toContain('domains-and-skew');
});

test('an attempt outlasts a look at the steps, and stays out of links and other tabs', async ({ page, context }) => {
  const other = await context.newPage();
  await reachGoal(other, 'two-constraints');
  await reachGoal(page, 'domains-and-skew');
  await button(page, 'Raise maxSkew of web by zone').click();
  await expect(lesson(page)).toContainText('Solved.');
  await button(page, 'Previous step').click();
  await choices(page).first().click();
  await expect(lesson(page)).toContainText('What happens: 8');
  await next(page);
  await expect(lesson(page)).toContainText('Solved.');
  await button(page, 'Share').click();
  await expect.poll(async () => heldBy(await page.getByLabel('Link', { exact: true }).inputValue())).toBe(SKEW);

  await button(other, 'Show a solution').click();
  await expect(lesson(other)).toContainText('Solved.');
  await other.goto('about:blank');
  await reachGoal(other, 'domains-and-skew');
  await button(other, 'Lessons').click();
  await expect(dialog(other).getByRole('button', { name: /Solved/ })).toHaveCount(2);
});

test('a title that its author changes holds at every step, and leaving keeps the board', async ({ page }) => {
  const retitle = async (title) => {
    await button(page, 'More').click();
    await page.getByRole('menuitem', { name: /Scenario settings/ }).click();
    await dialog(page).getByLabel('Title').fill(title);
    await submit(page, 'Save');
  };
  await reachGoal(page, 'domains-and-skew');
  await button(page, 'Raise maxSkew of web by zone').click();
  await retitle('At the goal');
  await expect.poll(() => heldBy(page.url())).toBe(SKEW.replace('Skew is a subtraction', 'At the goal'));
  await button(page, 'Previous step').click();
  await retitle('At a step');
  await choices(page).first().click();
  await next(page);
  await expect(lesson(page)).toContainText(/At a step.*Solved\./);
  await button(page, 'Leave the lesson, and keep its board').click();
  await expect.poll(() => heldBy(page.url())).toMatch(/^(?![^]*lesson:)[^]*maxSkew: 2/);
});

test('markup in a lesson stays text', async ({ page }) => {
  const markup = '<img src=x onerror=alert(1)><b>bold</b>';
  const text = SKEW.replace('Skew is a subtraction', markup)
    .replace('Each zone is a domain.', markup)
    .replace('- maxSkew: 1', markup);
  await openScenario(page, text);
  await expect(lesson(page).getByText(markup)).toHaveCount(3);
  await expect(lesson(page).locator('img, b')).toHaveCount(0);
});

test('a board becomes a lesson that a link carries', async ({ page, browser }) => {
  await openScenario(page, example('11-two-constraints.yaml'), 20);
  await button(page, 'Lessons').click();
  await button(page, 'Make a lesson of the current board').click();
  await button(dialog(page), 'Save').click();
  await expect(lesson(page)).toContainText('Look at the board');
  await expect.poll(() => heldBy(page.url())).toContain('Look at the board');
  const pupil = await browser.newPage({ serviceWorkers: 'block', reducedMotion: 'reduce' });
  await pupil.goto(page.url());
  await next(pupil);
  await button(lesson(pupil), '1').click();
  await expect(lesson(pupil)).toContainText('Right: 1');
  await next(pupil);
  await button(pupil, 'Raise maxSkew of web by node').click();
  await expect(lesson(pupil)).toContainText('Solved.');
  await pupil.close();
});

test('the line of hints follows what is done, and stays dismissed', async ({ page }) => {
  const hint = page.getByRole('note', { name: 'Hint' });
  await openScenario(page, example('10-zone-spread.yaml'), 20);
  await expect(hint).toContainText('Select a pod');
  await pod(page, 'web-1-1').click();
  await expect(hint).toContainText('Now drag a pod');
  await button(hint, 'Hide these hints').click();
  await page.reload();
  await settled(page);
  await expect(hint).toHaveCount(0);
});

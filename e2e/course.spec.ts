import { readFileSync } from 'node:fs';
import { expectAccessible } from './accessibility.ts';
import { button, dialog } from './editing.ts';
import { example, expect, linkTo, openScenario, settled, test } from './support.ts';

const lesson = (page) => page.getByRole('region', { name: 'Lesson' });
const choices = (page) => lesson(page).getByRole('group', { name: 'Your prediction' }).getByRole('button');
const rows = (page) => dialog(page).getByRole('list', { name: 'Lessons of the course' }).getByRole('listitem');

async function reachGoal(page, steps) {
  for (let step = 1; step <= steps; step++) {
    await expect(lesson(page)).toContainText(`step ${step} of`);
    if (await choices(page).count()) await choices(page).first().click();
    await button(lesson(page), 'Next').click();
  }
  await expect(lesson(page).getByRole('img', { name: 'fails' }).first()).toBeVisible();
}

async function addBuiltIn(page, name) {
  await dialog(page).getByLabel('A built-in lesson').selectOption(name);
  await button(dialog(page), 'Add').click();
}

async function makeCourse(page, title) {
  await button(page, 'Lessons').click();
  await button(page, 'Make a course').click();
  await dialog(page).getByLabel('Title').fill(title);
}

async function finishedLink(page) {
  await button(page, 'Done').click();
  await expect(page.getByLabel('Course link')).toHaveValue(/#course=/);
  return page.getByLabel('Course link').inputValue();
}

test('a course is made with forms, and a fresh browser opens its link and finishes it', async ({ page, browser }) => {
  await openScenario(page, example('11-two-constraints.yaml'), 20);
  await makeCourse(page, 'Week <b>1</b>');
  await dialog(page).getByLabel('Notes').fill('Do both by Friday.');
  await button(page, 'Add your own, from the board').click();
  await expect(dialog(page)).toContainText('Ask for a prediction');
  await dialog(page).getByLabel('Title').fill('Our outage');
  await dialog(page).getByLabel('Right answer').selectOption('2');
  await expectAccessible(page, '[role=dialog]');
  await button(page, 'Save').click();
  await expect(dialog(page).getByRole('alert')).toContainText('its facts give “1”, not the answer “2”');
  await dialog(page).getByLabel('Right answer').selectOption('1');
  await button(page, 'Save').click();
  await addBuiltIn(page, 'domains-and-skew');
  await button(page, 'Move Skew is a subtraction up').click();
  await expectAccessible(page, '[role=dialog]');
  const link = await finishedLink(page);

  const pupil = await browser.newPage({ serviceWorkers: 'block', reducedMotion: 'reduce' });
  await pupil.goto(link);
  await expect(dialog(pupil)).toContainText(/Week <b>1<\/b>.*0 of 2 solved.*Do both by Friday/);
  await expect(rows(pupil)).toHaveText([/^Skew is a subtraction/, /^Our outage/]);
  await button(dialog(pupil), 'Start').click();
  await reachGoal(pupil, 3);
  await button(pupil, 'Raise maxSkew of web by zone').click();
  await button(pupil, 'Next lesson').click();
  await expect(lesson(pupil)).toContainText(/Lesson 2 of 2.*Our outage/);
  await reachGoal(pupil, 2);
  await pupil.reload();
  await button(pupil, 'Raise maxSkew of web by node').click();
  await button(pupil, 'Finish the course').click();
  await expect(dialog(pupil)).toContainText(/2 of 2 solved.*You have finished this course/);
  expect(pupil.url()).toContain(link);
  await pupil.close();
});

test('each course keeps its own progress, through an edit, and opens from its file', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await openScenario(page, example('10-zone-spread.yaml'));
  await makeCourse(page, 'First');
  await addBuiltIn(page, 'domains-and-skew');
  const older = await finishedLink(page);
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download the file').click()]);
  await button(dialog(page), 'Start').click();
  await reachGoal(page, 3);
  await button(page, 'Show a solution').click();
  await button(page, 'Finish the course').click();
  await button(dialog(page), 'Edit').click();
  await addBuiltIn(page, 'hard-and-soft');
  await button(page, 'Close').click();
  await makeCourse(page, 'Second');
  await addBuiltIn(page, 'domains-and-skew');
  // The list is read from storage, so the page is not left in the middle of the write.
  await button(page, 'Close').click();
  await button(page, 'Lessons').click();
  await expect(dialog(page).getByRole('button', { name: /Second.*0 of 1 solved/ })).toBeVisible();

  await page.goto('about:blank');
  await page.goto(older);
  await button(page, 'All lessons').click();
  await expect(dialog(page).getByRole('button', { name: /\d of \d solved/ })).toHaveText([
    /First.*1 of 1/,
    /Second Made here.*0 of 1/,
    /First Made here.*1 of 2/,
  ]);

  await button(page, 'Close').click();
  await button(page, 'Import').click();
  await dialog(page)
    .getByLabel('YAML or JSON to import')
    .fill(readFileSync(await download.path(), 'utf8'));
  await button(page, 'Read the text').click();
  await expect(dialog(page)).toContainText(/First.*You have finished this course/);
});

test('a course’s link that was cut off says so', async ({ page }) => {
  await page.goto(linkTo(example('10-zone-spread.yaml')).replace('v1', 'course').slice(0, 300));
  await expect(page.getByText('This link is cut off')).toBeVisible();
});

test('an embedded lesson shows its text and its prediction, and can be solved there', async ({ page }) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.setViewportSize({ width: 720, height: 600 });
  await page.goto('#lesson=domains-and-skew&embed');
  await settled(page);
  await expect(lesson(page).getByText('Each zone is a domain.')).toBeInViewport();
  await button(lesson(page), 'Next').click();
  await expect(choices(page).last()).toBeInViewport();
  await button(lesson(page), 'Previous step').click();
  await reachGoal(page, 3);
  await button(page, 'Raise maxSkew of web by zone').click();
  await expect(lesson(page)).toContainText('Solved.');
});

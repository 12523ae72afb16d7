import AxeBuilder from '@axe-core/playwright';
import { expect } from './support.ts';

const WCAG = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];
const LONGEST_FADE_MS = 500;

/** Contrast read in the middle of a fade is that of neither end. */
const fadesEnded = (page) =>
  page.waitForFunction(
    (longest) =>
      document
        .getAnimations()
        .every(({ playState, effect }) => playState !== 'running' || effect.getComputedTiming().endTime > longest),
    LONGEST_FADE_MS,
  );

async function expectClean(page, scan) {
  await fadesEnded(page);
  const { violations } = await scan.analyze();
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
}

export const expectAccessible = (page, selector) =>
  expectClean(page, new AxeBuilder({ page }).include(selector).withTags(WCAG));

/** All of axe's default rules, which add its best practices. */
export const expectBestPractice = (page, selector) => expectClean(page, new AxeBuilder({ page }).include(selector));

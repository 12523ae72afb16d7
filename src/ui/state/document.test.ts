import { expect, test } from 'vitest';
import { openPage } from './testing/page.ts';
import { story } from './testing/story.ts';

const [A, B, C] = [2, 3, 4].map((replicas) => story({}, replicas));

test('a pin belongs to its scenario, and comes back with it', async () => {
  const { change, openDocument, undo, useDocument } = await openPage(A);
  change({ pinned: A });
  openDocument(B, 0);
  expect(useDocument.getState().work).toEqual({ text: B, pinned: null });
  undo();
  expect(useDocument.getState()).toMatchObject({ work: { text: A, pinned: A }, generation: 3 });
  undo();
  expect(useDocument.getState().work.pinned).toBeNull();
});

function slowly(text) {
  let arrive;
  const coming = new Promise((resolve) => (arrive = () => resolve({ work: { text, pinned: null } })));
  return { coming, arrive };
}

test('of two documents on their way, the one asked for last opens, whichever comes last', async () => {
  const { openOnArrival, useDocument } = await openPage(A);
  const [first, second] = [slowly(B), slowly(C)];
  const openings = [openOnArrival(first.coming, 0), openOnArrival(second.coming, 0)];
  second.arrive();
  first.arrive();
  expect(await Promise.all(openings)).toEqual([null, await second.coming]);
  expect(useDocument.getState().text).toBe(C);
});

test('a document that comes late does not replace one opened meanwhile', async () => {
  const { openDocument, openOnArrival, useDocument } = await openPage(A);
  const { coming, arrive } = slowly(B);
  const opening = openOnArrival(coming, 0);
  openDocument(C, 0);
  arrive();
  expect(await opening).toBeNull();
  expect(useDocument.getState().text).toBe(C);
});

test('undoing a swap brings back both sides', async () => {
  const { change, undo, redo, useDocument } = await openPage(A);
  change({ text: B, pinned: A });
  change({ text: A, pinned: B });
  undo();
  expect(useDocument.getState().work).toEqual({ text: B, pinned: A });
  redo();
  expect(useDocument.getState().work).toEqual({ text: A, pinned: B });
});

test('quick typing is one step, which another change ends', async () => {
  const { setText, undo, useDocument } = await openPage(A);
  setText(B, 'typing');
  setText(C, 'typing');
  setText(B);
  undo();
  expect(useDocument.getState().text).toBe(C);
  undo();
  expect(useDocument.getState().text).toBe(A);
});

test('a notice goes once its change is not the newest, and a late one never shows', async () => {
  const { setText, undo, noticeOfChange, useNotices } = await openPage(A);
  const shown = () => useNotices.getState().notices.map(({ text }) => text);
  setText(B);
  const first = noticeOfChange();
  first('B');
  expect(shown()).toEqual(['B']);
  setText(C);
  first('B again');
  expect(shown()).toEqual([]);
  noticeOfChange()('C');
  undo();
  expect(shown()).toEqual([]);
});

test('an attempt at a goal leaves the lesson as it starts, and waits while the steps are shown', async () => {
  const { amend, setText, undo, useDocument } = await openPage(A);
  const turnTo = (step, atGoal) =>
    amend({ lesson: { attempt: null, ...useDocument.getState().work.lesson, step, atGoal } });
  turnTo(2, true);
  setText(B);
  expect(useDocument.getState()).toMatchObject({ text: B, work: { text: A } });
  turnTo(1, false);
  expect(useDocument.getState().text).toBe(A);
  turnTo(2, true);
  expect(useDocument.getState().text).toBe(B);
  undo();
  expect(useDocument.getState()).toMatchObject({ text: A, work: { lesson: { atGoal: true, attempt: null } } });
});

import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { applyEdit } from '../scenario/edits/applyEdit.ts';
import { auditLesson } from './lessonAudit.ts';
import { judgeGoal } from './lessonGoal.ts';
import { loadText, scenarioOf } from './runner.ts';

const files = readdirSync('public/lessons');

describe.each(files)('the lesson %s', (file) => {
  const text = readFileSync(`public/lessons/${file}`, 'utf8');

  test('starts unsolved, tells the truth, and is solved by each of its solutions', () => {
    expect(auditLesson(text)).toEqual([]);
  });

  test('has every part', () => {
    const { name, title, notes, lesson } = scenarioOf(text);
    expect(`${name}.yaml`).toBe(file);
    const { track, steps, hints, solutions, takeaway } = lesson;
    const parts = {
      title,
      notes,
      track,
      prediction: steps.some(({ question }) => question),
      hints: hints.length,
      solutions: solutions.length,
      ...takeaway,
    };
    expect(Object.keys(parts).filter((part) => !parts[part])).toEqual([]);
  });

  test('is not solved by deleting a workload, its rules, a node or an event', () => {
    const { objects, events } = scenarioOf(text);
    const workloads = objects
      .filter((object) => 'replicas' in object)
      .map(({ kind, namespace, name }) => `${kind}/${namespace}/${name}`);
    const without = (ref, ...paths) => ({
      type: 'patch',
      ref,
      changes: paths.map((path) => ({ path: ['spec', 'template', 'spec', path], value: undefined })),
    });
    const cheats = [
      ...workloads.flatMap((ref) => [
        { type: 'remove', ref },
        without(ref, 'topologySpreadConstraints', 'affinity'),
        { type: 'patch', ref, changes: [{ path: ['spec', 'replicas'], value: 0 }] },
      ]),
      ...objects.filter(({ kind }) => kind === 'Node').map(({ name }) => ({ type: 'remove', ref: `Node/${name}` })),
      ...events.map(({ index }) => ({ type: 'removeEvent', index })),
    ];
    const passing = cheats.filter((cheat) => {
      const cheated = applyEdit(text, cheat);
      return loadText(cheated).ok && judgeGoal(cheated).met;
    });
    expect(passing).toEqual([]);
  });
});

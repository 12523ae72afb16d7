import { describe, expect, test } from 'vitest';
import { live, ownedPod } from '../../scenario/testing/dumps.ts';
import { deployment, node, scenario } from '../../testing/builders.ts';
import { scenarioOf } from '../runner.ts';
import { auditReport } from './report.ts';
import { RULES } from './rules.ts';

const textOf = (...objects) =>
  objects
    .flat(4)
    .map((object) => JSON.stringify(object))
    .join('\n---\n');
const NODES = ['a1', 'a2', 'b1', 'b2', 'c1', 'c2'].map((name) => live(node(name, name[0])));

describe('a report', () => {
  const reportOf = (objects, options) => {
    const files = objects.map((each, index) => ({ name: `${index}.yaml`, text: textOf(each) }));
    return auditReport(files, scenarioOf(textOf(objects)), options);
  };

  test('has only what a change adds to its baseline, and can be the next baseline', () => {
    const before = [NODES, deployment('old', 1)];
    const after = [...before, deployment('new', 1)];
    const second = reportOf(after, { baseline: [reportOf(before)] });
    expect(second.findings).toMatchObject([{ title: 'new has a single replica', objects: ['Deployment/default/new'] }]);
    expect(reportOf(after, { baseline: [second] }).findings).toEqual([]);
  });

  test('gives each object’s file and line, or its pods’ for an inferred one', () => {
    const { findings } = reportOf([
      NODES,
      [deployment('x', 0), deployment('one', 1)],
      [0, 1].map((index) =>
        ownedPod(
          `web-abc-${index}`,
          'ReplicaSet',
          'web-abc',
          { app: 'web', 'pod-template-hash': 'abc' },
          { nodeName: 'a1' },
        ),
      ),
    ]);
    expect(findings.map(({ locations }) => locations)).toEqual([
      [{ object: 'Deployment/shop/web', file: '2.yaml', line: 1 }],
      [{ object: 'Deployment/default/one', file: '1.yaml', line: 3 }],
    ]);
  });

  test('counts what is not simulated as not judged', () => {
    const warnings = ['notSimulated', 'assumed'].map((category) => ({ category, message: `It is ${category}.` }));
    expect(reportOf([NODES, deployment('web', 1)], { warnings }).notJudged).toMatchObject([
      { reason: 'It is notSimulated.' },
    ]);
  });

  test('that is cut short names the rules that have not run', () => {
    const steps = [];
    const whole = reportOf([NODES, deployment('web', 1)], { onStep: (soFar) => steps.push(soFar()) });
    expect(steps.at(-2).notJudged).toMatchObject([{ reason: `These rules have not run: ${RULES.at(-1).name}.` }]);
    expect(steps.at(-1)).toEqual(whole);
  });

  test('names what was not judged', () => {
    const cache = {
      apiVersion: 'example.com/v1',
      kind: 'CacheCluster',
      metadata: { name: 'sessions' },
      spec: { affinity: {} },
    };
    const events = [{ at: '5m', drain: { node: 'a1' } }];
    const { notJudged } = reportOf([NODES, cache, deployment('idle', 0), scenario({ events })]);
    expect(notJudged.map(({ object }) => object)).toEqual([
      'CacheCluster/default/sessions',
      'Deployment/default/idle',
      expect.stringMatching(/^Scenario/),
    ]);
  });
});

import type { Cluster } from '../../cluster/cluster.ts';
import { startOfStep } from '../../kube/lesson.ts';
import { parseRef, refOf, type Ref } from '../../kube/meta.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { allObjectsOf } from '../../kube/scenario.ts';
import { formatClock, formatDuration, type Millis } from '../../kube/time.ts';
import { isMapping, listAt, mapValues, valueAt, type Path, type Written } from '../../kube/written.ts';
import { definitionOf } from '../../scenario/edits/definitions.ts';
import type { Change, Edit } from '../../scenario/edits/edit.ts';
import { withChanges } from '../../scenario/edits/objects.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { editedText } from '../fixes/editedText.ts';
import { patch } from '../fixes/move.ts';
import { judgeGoal, solvedText } from './goal.ts';
import { scenarioOf } from '../runner.ts';

/** A way to make a lesson's problem go away without mending it. `what` follows "by". */
export interface Cheat {
  readonly what: string;
  readonly edit: Edit;
}

const RULE_LISTS = /^(topologySpreadConstraints|(required|preferred)DuringSchedulingIgnoredDuringExecution)$/;
const SELECTORS = [
  ['deleting', undefined],
  ['emptying', {}],
  ['matching nothing with', { matchLabels: { 'skewlab/matches': 'nothing' } }],
] as const;
/** The cluster itself. Taking a group or a class away is a change like any other. */
const INFRASTRUCTURE = /^(NodeGroup|NodePool|InstanceType|Namespace|StorageClass|PriorityClass)$/;

const setting = (value: unknown, ...paths: Path[]): Change[] => paths.map((path) => ({ path, value }));

function ruleCheats(ref: Ref, written: Written): { what: string; changes: Change[] }[] {
  const { kind, name } = parseRef(ref);
  const [lists, selectors]: [Path[], Path[]] = [[], kind === 'PodDisruptionBudget' ? [['spec', 'selector']] : []];
  mapValues(written, (value, path) => {
    if (Array.isArray(value) && RULE_LISTS.test(String(path.at(-1)))) lists.push(path);
    if (isMapping(value) && path.at(-1) === 'labelSelector') selectors.push(path);
    return value;
  });
  const rules = lists.flatMap((list) => listAt(written, list).map((_, index) => [...list, index]));
  const nth = (noun: string, index: number, { length }: readonly unknown[]) =>
    `${name}’s ${noun}${length > 1 ? ` ${index + 1}` : ''}`;
  return [
    ...rules.map((path, index) => ({
      what: `deleting ${nth('rule', index, rules)}`,
      changes: setting(undefined, listAt(written, path.slice(0, -1)).length > 1 ? path : path.slice(0, -1)),
    })),
    ...(rules.length > 1 ? [{ what: `deleting ${name}’s rules`, changes: setting(undefined, ...lists) }] : []),
    ...selectors.flatMap((path, index) =>
      SELECTORS.map(([verb, value]) => ({
        what: `${verb} ${nth('selector', index, selectors)}`,
        changes: setting(value, path),
      })),
    ),
  ];
}

function cheatsOn(object: KubeObject, text: string, cluster: Cluster): Cheat[] {
  const [ref, { now }] = [refOf(object), cluster];
  const written = INFRASTRUCTURE.test(object.kind) ? undefined : definitionOf(text, ref, now)?.object;
  if (!written) return [];
  const event = (action: Written): Edit => ({ type: 'addEvent', event: { at: formatDuration(now), ...action } });
  const current = cluster.objects.find(ref);
  const asItIs = current && 'replicas' in current ? setting(current.replicas, ['spec', 'replicas']) : [];
  const scalings: Cheat[] = [
    { what: `giving ${object.name} no replicas`, edit: patch(ref, [['spec', 'replicas'], 0]) },
    { what: `scaling ${object.name} to nothing`, edit: event({ scale: { workload: ref, replicas: 0 } }) },
  ];
  return [
    { what: `deleting ${object.kind} ${object.name}`, edit: { type: 'remove', ref } },
    ...('replicas' in object && valueAt(written, ['spec', 'template']) ? scalings : []),
    ...ruleCheats(ref, written).flatMap(({ what, changes }): Cheat[] => [
      { what, edit: { type: 'patch', ref, changes } },
      { what: `${what} in mid-run`, edit: event({ apply: withChanges(written, [...asItIs, ...changes]) }) },
    ]),
  ];
}

/** The cheap ones: delete an object, a rule, an event or a load, spoil a selector, or scale to nothing. */
export function cheatsOf(text: string): { cheats: Cheat[]; now: Millis } {
  const scenario = scenarioOf(text);
  const { events, lesson } = scenario;
  if (!lesson) return { cheats: [], now: 0 };
  const now = startOfStep(lesson, lesson.steps.length);
  const { cluster } = new Simulation(scenario).runUntil(now);
  const subjects = new Map(
    allObjectsOf(scenario)
      .filter(({ owner }) => !owner)
      .map((each) => [refOf(each), each]),
  );
  const eventCheats = events
    .filter(({ index }) => index >= 0)
    .map(({ at, index, action }): Cheat => ({
      what: `deleting the ${action.type} event at ${formatClock(at)}`,
      edit: { type: 'removeEvent', index },
    }));
  const loadCheats = scenario.settings.load.map(({ workload }, index): Cheat => ({
    what: `taking ${parseRef(workload).name}’s load away`,
    edit: patch('Scenario', [['spec', 'load', index, 'points'], [{ at: '0s', total: '0' }]]),
  }));
  return {
    cheats: [
      ...[...subjects.values()].flatMap((object) => cheatsOn(object, text, cluster)),
      ...eventCheats,
      ...loadCheats,
    ],
    now,
  };
}

/** Those of the first `limit` cheats that meet the goal. One that the lesson gives as a solution is no cheat. */
export function passingCheats(text: string, limit = Infinity): string[] {
  const { cheats, now } = cheatsOf(text);
  const solutions = scenarioOf(text).lesson?.solutions.map((solution) => solvedText(text, solution)) ?? [];
  const passes = ({ edit }: Cheat) => {
    const cheated = editedText(text, edit, now);
    return cheated !== null && !solutions.includes(cheated) && judgeGoal(cheated, text).met;
  };
  return cheats
    .slice(0, limit)
    .filter(passes)
    .map(({ what }) => what);
}

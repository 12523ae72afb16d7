import { podByRef } from '../../cluster/ownership.ts';
import { spreadOf } from '../../cluster/spread.ts';
import { zoneOf } from '../../kube/labels.ts';
import { startOfStep, type Fact, type Lesson, type LessonStep, type Prediction } from '../../kube/lesson.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { formatClock, MINUTE, type Millis } from '../../kube/time.ts';
import { backoffSpans } from '../../simulation/backoffSpans.ts';
import { RunRecord } from '../../simulation/history/runRecord.ts';
import { Simulation } from '../../simulation/simulation.ts';
import { sameData } from '../../simulation/view/sameData.ts';
import { PodStatusCounts } from '../podStatusCounts.ts';
import { judgeGoal, solvedText } from './goal.ts';
import { scenarioOf } from '../runner.ts';

function staysOf({ cluster, actors }: Simulation, node: string, claimed: string): string {
  const why = actors.autoscaler?.unremovable(node);
  return !cluster.node(node) ? 'gone' : why?.blockingReason === claimed ? claimed : (why?.reason ?? 'none');
}

function untrue(scenario: Scenario, fact: Fact, time: Millis): string[] {
  const journal = new RunRecord();
  const simulation = new Simulation(scenario, { journal }).runUntil(time);
  const { cluster } = simulation;
  const { ready, pending } = new PodStatusCounts(cluster).of(fact.workload ?? null);
  const workload = cluster.objects.find(fact.workload ?? '');
  const short = simulation.actors.shortfall?.ofWorkload(fact.workload ?? '', time)?.time;
  const actual = {
    replicas: workload && 'replicas' in workload ? workload.replicas : null,
    // Only no shortfall at all counts as none.
    short: short && Math.max(1, Math.round(short / MINUTE)) * MINUTE,
    ready,
    pending,
    nodes: cluster.nodes.length,
    counts: spreadOf(cluster, fact.workload ?? '', fact.key ?? null)?.counts,
    backoffs: backoffSpans(journal.notes)
      .filter(({ group }) => group === fact.group)
      .map(({ from, until }) => until - from),
    stays: staysOf(simulation, fact.node ?? '', fact.stays ?? ''),
    event: journal.events.some(({ reason, message }) => `${reason} ${message}`.includes(fact.event ?? ''))
      ? fact.event
      : 'no such event',
  };
  return Object.entries(actual).flatMap(([field, value]) => {
    const claimed = fact[field as keyof typeof actual];
    return claimed === undefined || sameData(claimed, value)
      ? []
      : [`at ${formatClock(time)}, ${field} is ${JSON.stringify(value)}, not ${JSON.stringify(claimed)}`];
  });
}

function absent(scenario: Scenario, ref: Ref | null, time: Millis): string[] {
  if (ref === null) return [];
  const { kind, name } = parseRef(ref);
  if (kind === 'Pending' || kind === 'Zone') return [];
  const { cluster } = new Simulation(scenario).runUntil(time);
  const found = kind === 'Node' ? cluster.node(name) : (podByRef(cluster, ref) ?? cluster.objects.find(ref));
  return found ? [] : [`there is no ${ref} at ${formatClock(time)}`];
}

/** The numbers that a fact states, each as a choice would list them. */
function numbersOf({
  replicas,
  short,
  ready,
  pending,
  nodes,
  counts = [],
  backoffs = [],
}: Fact): (readonly number[])[] {
  const [total, skew] = [counts.reduce((sum, count) => sum + count, 0), (counts[0] ?? 0) - (counts.at(-1) ?? 0)];
  const single = [
    replicas,
    short && short / MINUTE,
    ready,
    pending,
    nodes,
    ...(counts.length > 0 ? [total, skew, ...counts] : []),
  ];
  const lists = [counts, backoffs.map((span) => span / MINUTE)].filter(({ length }) => length > 0);
  return [...single.flatMap((number) => (number === undefined ? [] : [[number]])), ...lists];
}

/** Only numbers can be checked: where every choice has some, it is a fault if the facts match another and not the answer. */
function wrongChoice({ choices, answer }: Extract<Prediction, { type: 'choice' }>, facts: readonly Fact[]): string[] {
  if (facts.length === 0) return ['no fact backs its answer'];
  const inOrder = (numbers: readonly number[]) => numbers.toSorted((a, b) => a - b).join();
  const stated = new Set(facts.flatMap(numbersOf).map(inOrder));
  const numbers = choices.map((choice) => inOrder(choice.match(/(?<![\w-])\d+\b/g)?.map(Number) ?? []));
  const backed = choices.find((_, index) => stated.has(numbers[index] ?? ''));
  if (backed === undefined || numbers.includes('') || stated.has(numbers[answer] ?? '')) return [];
  return [`its facts give “${backed}”, not the answer “${choices[answer]}”`];
}

function wrongAnswer(scenario: Scenario, { question, facts }: LessonStep): string[] {
  if (!question) return [];
  if (question.prediction.type === 'choice') return wrongChoice(question.prediction, facts);
  const { pod: key, by, answer } = question.prediction;
  const { cluster } = new Simulation(scenario).runUntil(question.watch);
  const node = cluster.node(cluster.pods.get(key)?.node ?? null)?.node;
  const place = !cluster.pods.has(key)
    ? 'nowhere'
    : !node
      ? 'Pending'
      : by === 'node'
        ? node.name
        : zoneOf(node.labels);
  return place === answer ? [] : [`${key} ends up in ${place}, not ${answer}`];
}

function stepFaults(scenario: Scenario, lesson: Lesson): string[] {
  return lesson.steps.flatMap((step, index) => {
    const asked = startOfStep(lesson, index);
    const time = step.question?.watch ?? asked;
    const faults = [
      ...absent(scenario, step.point, asked),
      ...absent(scenario, step.select, time),
      ...wrongAnswer(scenario, step),
      ...step.facts.flatMap((fact) => untrue(scenario, fact, fact.at ?? time)),
    ];
    return faults.map((fault) => `Step ${index + 1}: ${fault}.`);
  });
}

/** Plays a lesson through, and lists each way in which it does not do what it says. Nothing for a scenario that is no lesson. */
export function auditLesson(text: string): string[] {
  const scenario = scenarioOf(text);
  const { lesson } = scenario;
  if (!lesson) return [];
  const start = judgeGoal(text);
  const solutionFaults = lesson.solutions.flatMap((solution, index) => {
    const { parts, missing, byHand } = judgeGoal(solvedText(text, solution), text);
    return [
      ...parts.filter(({ met }) => !met).map(({ text: part, detail }) => `fails “${part}”: ${detail}`),
      ...missing.map((thing) => `removes ${thing}`),
      ...byHand.map((done) => `${done} by hand`),
    ].map((fault) => `Solution ${index + 1} ${fault}.`);
  });
  return [
    ...stepFaults(scenario, lesson),
    ...(start.met ? ['The goal is met from the start.'] : []),
    ...start.missing.map((thing) => `The goal keeps ${thing}, which is not there.`),
    ...solutionFaults,
  ];
}

import { QuestionError } from '../analysis/questionError.ts';
import { firstOfEach, groupBy } from '../kube/groupBy.ts';
import { LIMITS } from '../kube/limits.ts';
import type { SourceFile } from '../scenario/loadResult.ts';
import { encodingFault } from '../scenario/text/faults.ts';
import { boardOf } from './board.ts';
import { AUTOSCALER_STATUS, commandsFor, DESCRIBE_NODES, type Commands } from './commands.ts';
import { nodeNameOf } from './describedScenario.ts';
import {
  decodeFailedScheduling,
  funnelOf,
  isFailedScheduling,
  plainClause,
  type FailedScheduling,
} from './failedScheduling.ts';
import { BACKOFF, decodeNotTriggerScaleUp, isNotTriggerScaleUp, type NotTriggerScaleUp } from './notTriggerScaleUp.ts';
import { valueOf, type Field } from './read/description.ts';
import { newest, podKey, podNamed, samePod, type Message, type PodName } from './read/message.ts';
import { describedName, readPaste, type Paste } from './read/paste.ts';
import { cause } from './cause.ts';
import { schedulerCauses } from './schedulerCauses.ts';
import { SCHEDULED } from './signs/controlPlane.ts';
import { readSigns } from './signs/observations.ts';
import { LAUNCH_FAILURE, type Lead } from './signs/sign.ts';
import type { DescribedBoard, Diagnosis, LikelyCause } from './types.ts';

const MOST_LINES_SHOWN = 20;
const NODE_COMING = /pod triggered scale-up|Pod should schedule on/i;

const isVerdict = ({ text }: Message) => isFailedScheduling(text) || isNotTriggerScaleUp(text);

/** The pod that was refused last, and a described one if there is any. Failing that, any that waits. */
function chosenPod({ pods, messages }: Paste, asked: string | undefined): PodName | null {
  const described = [...pods.filter((pod) => !nodeNameOf(pod)), ...pods].map(describedName);
  if (asked === undefined) {
    const waiting = messages.filter(({ text }) => /trigger(ed)? scale-up|schedule pod, /i.test(text));
    const refusals = messages.filter(({ text }) => isFailedScheduling(text));
    const ofDescribed = refusals.filter(({ pod }) => pod && described.some((other) => samePod(pod, other)));
    const named = (newest(ofDescribed) ?? newest(refusals))?.pod;
    const pod = named ?? described[0] ?? newest(waiting)?.pod ?? null;
    return (pod && described.find((other) => samePod(pod, other))) ?? pod;
  }
  const wanted = podNamed(asked);
  const found = [...described, ...messages.flatMap(({ pod }) => pod ?? [])].find(
    (pod) => wanted && samePod(pod, wanted),
  );
  if (!found) throw new QuestionError(`The text says nothing of a pod ${asked}.`);
  return found;
}

function podsStillRefused({ messages }: Paste): PodName[] {
  const attempts = messages.filter(({ text }) => isFailedScheduling(text) || SCHEDULED.test(text));
  return [...groupBy(attempts, ({ pod }) => pod && pod.name).values()].flatMap((ofName) => {
    const namespaces = groupBy(ofName, ({ pod }) => pod?.namespace || null);
    return (namespaces.size > 1 ? [...namespaces.values()] : [ofName])
      .map((ofPod) => newest(ofPod) as Message)
      .flatMap(({ pod, text }) => (pod && isFailedScheduling(text) ? pod : []));
  });
}

/** What a described pod's state says when no event does. */
function silenceCauses(described: Field | undefined, kubectl: Commands): LikelyCause[] {
  if (!described || nodeNameOf(described) || valueOf(described, 'Status') !== 'Pending') return [];
  return [
    cause(
      'No scheduler may be looking at it',
      'It has no node and no FailedScheduling event. It may have a scheduling gate, or name a scheduler that is not running. Describe shows neither.',
      [kubectl.field('schedulingGates', 'schedulerName')],
    ),
    cause(
      'Its events may have expired',
      'Events are kept for an hour, but the pod’s PodScheduled condition keeps the last message.',
      [`${kubectl.describe.replace('describe', 'get')} -o yaml`],
    ),
  ];
}

/** What stops new nodes explains why the wait does not end, so it comes before what the present nodes lack. */
function inOrder(
  ofScheduler: readonly LikelyCause[],
  scaleUp: NotTriggerScaleUp | null,
  leads: readonly Lead[],
): LikelyCause[] {
  const weighing = (weight: Lead['weight']) => leads.filter((lead) => lead.weight === weight);
  const explained = leads.some(({ key }) => key?.startsWith(LAUNCH_FAILURE));
  const all = [
    ...weighing('block'),
    ...(scaleUp?.blocks.filter((block) => block !== BACKOFF || !explained) ?? []),
    ...ofScheduler.slice(0, 1),
    ...(scaleUp?.misfits ?? []),
    ...weighing('misfit'),
    ...ofScheduler.slice(1),
    ...weighing('aside'),
  ];
  const distinct = firstOfEach(all, ({ title }) => title);
  return distinct.map(({ title, why, next, lesson, example }) => ({ title, why, next, lesson, example }));
}

function notesOn(
  paste: Paste,
  failure: FailedScheduling | null,
  board: DescribedBoard | null,
  kubectl: Commands,
): string[] {
  const fitting = board?.pod ? board.nodes.filter(({ failures }) => failures.length === 0) : [];
  const missing = [paste.pods.length === 0 && kubectl.describe, paste.nodes.length === 0 && DESCRIBE_NODES].filter(
    Boolean,
  );
  return [
    failure?.cutOff && 'The message was cut off, as long events are. The pod’s PodScheduled condition has all of it.',
    failure &&
      board &&
      board.nodes.length !== failure.nodes &&
      `The message counts ${failure.nodes} nodes, and ${board.nodes.length} are described, so the board is not the cluster that it was about.`,
    failure &&
      fitting.length > 0 &&
      `By what describe shows, the pod fits ${fitting[0]!.name}${fitting.length > 1 ? ` and ${fitting.length - 1} more` : ''}. So what refused it there is not shown, such as affinity or a volume, or it has changed since.`,
    missing.length > 0 &&
      (failure || missing.length === 1) &&
      `Add the output of ${missing.map((command) => `\`${command}\``).join(' and ')} to see every filter that each node fails, on a board.`,
  ].filter((note) => typeof note === 'string');
}

function summaryOf(
  pod: PodName | null,
  failure: FailedScheduling | null,
  placedOn: string,
  { causes, observations }: Pick<Diagnosis, 'causes' | 'observations'>,
  paste: Paste,
): string {
  const name = pod ? podKey(pod) : 'The pod';
  if (placedOn)
    return `${name} has ${failure ? 'since ' : ''}been placed on ${placedOn}, so it does not wait for the scheduler.`;
  if (failure)
    return failure.nodes === 0
      ? `${name} has no node to go to.`
      : failure.nodes === 1
        ? `${name} does not fit the only node.`
        : `${name} fits none of the ${failure.nodes} nodes.`;
  if (causes.length > 0) return `${causes[0]!.title}.`;
  const known = observations.length + paste.nodes.length + paste.pods.length > 0;
  return known
    ? 'Nothing that Skewlab knows in this text tells of a pod that waits for a node.'
    : 'Skewlab knows no message in this text, so it has no diagnosis.';
}

/** Reads what kubectl and the autoscalers print, and says why a pod waits or a node stays. */
export function diagnose(files: readonly SourceFile[], options: { readonly pod?: string } = {}): Diagnosis {
  if (files.reduce((sum, { text }) => sum + text.length, 0) > LIMITS.diagnosisSize)
    throw new QuestionError(
      `A diagnosis reads at most ${LIMITS.diagnosisSize / 2 ** 20} MB. Give the end of a log, or describe fewer nodes.`,
    );
  const fault = files.map(({ text }) => encodingFault(text)).find(Boolean);
  if (fault) throw new QuestionError(fault);
  const paste = readPaste(files);
  const pod = chosenPod(paste, options.pod);
  const kubectl = commandsFor(pod);
  const isOwn = (message: Message) => !pod || !message.pod || samePod(message.pod, pod);
  const own = paste.messages.filter(isOwn);
  const newestOf = (...tests: ((text: string) => boolean)[]) =>
    newest(own.filter(({ text }) => tests.some((test) => test(text))))?.text ?? '';

  const refusal = newestOf(isFailedScheduling);
  const failure = refusal ? decodeFailedScheduling(refusal) : null;
  const funnel = failure ? funnelOf(failure) : [];
  const described = paste.pods.find((candidate) => pod && samePod(describedName(candidate), pod));
  const placedOn = described
    ? nodeNameOf(described)
    : (SCHEDULED.exec(
        pod ? newestOf(isFailedScheduling, (text) => SCHEDULED.test(text) && text.includes(pod.name)) : '',
      )?.[1] ?? '');
  const built = paste.nodes.length > 0 ? boardOf(paste, described ? podKey(describedName(described)) : null) : null;
  const { board = null, facts = null } = built && 'board' in built ? built : {};

  const lastScaleUp = newestOf(isNotTriggerScaleUp, (text) => NODE_COMING.test(text));
  const scaleUp = isNotTriggerScaleUp(lastScaleUp) ? decodeNotTriggerScaleUp(lastScaleUp, kubectl) : null;
  const { observations, leads, unknown } = readSigns(
    paste.messages.filter((message) => !isVerdict(message)),
    isOwn,
    kubectl,
  );
  const coming =
    lastScaleUp && !scaleUp && !placedOn && !leads.some(({ weight }) => weight === 'block')
      ? [
          cause(
            'A node is on its way',
            'An autoscaler has asked for one, which takes a few minutes. If it has been longer, the launch is failing.',
            [lastScaleUp.includes('should schedule') ? 'kubectl get nodeclaims' : AUTOSCALER_STATUS],
            'the-failure-nobody-notices',
          ),
        ]
      : [];
  const ofScheduler = failure
    ? schedulerCauses(failure, funnel, kubectl, facts)
    : own.some(({ pod: about }) => about)
      ? []
      : silenceCauses(described, kubectl);
  const causes = placedOn ? inOrder([], null, leads) : [...coming, ...inOrder(ofScheduler, scaleUp, leads)];

  return {
    summary: summaryOf(pod, failure, placedOn, { causes, observations }, paste),
    pod: pod && podKey(pod),
    message: failure?.sentence ?? null,
    nodes: failure?.nodes ?? null,
    clauses: failure?.reasons.map(plainClause) ?? [],
    funnel,
    preemption: failure?.preemption ?? [],
    scaleUp: scaleUp?.clauses ?? [],
    causes,
    observations,
    otherPods: podsStillRefused(paste)
      .filter((other) => !pod || !samePod(other, pod))
      .map(podKey),
    board,
    notes: [
      ...(built && 'error' in built
        ? [`No board can be made of the descriptions, which may be cut off: ${built.error}`]
        : []),
      ...notesOn(paste, failure, board, kubectl),
    ],
    unknown: { count: unknown.length, lines: unknown.slice(0, MOST_LINES_SHOWN) },
  };
}

import { AUTOSCALER_FLAGS, KARPENTER_FLAGS, type AutoscalerFlags, type KarpenterFlags } from '../../kube/flags.ts';
import { commandLineOf, isAutoscalerContainer, type NodesFlag } from '../convert/autoscalerFlags.ts';
import { isAutoscalerStatus } from '../convert/converters.ts';
import { environmentFlagsOf, isKarpenterContainer } from '../convert/karpenterSettings.ts';
import { parseDocument } from '../documents.ts';
import type { Schema, Warn } from '../schema/fields.ts';
import { flagsOf, OTHER_AUTOSCALER_FLAGS, OTHER_KARPENTER_FLAGS } from '../schema/flags.ts';
import { review, sentenceAbout } from '../schema/review.ts';
import { scalarText, listAt, mappingAt, stringAt, type Path, type Written } from '../../kube/written.ts';
import type { ScenarioDraft } from './draft.ts';

const CONTAINERS = ['spec', 'template', 'spec', 'containers'] as const;

interface Deployed<Flags> {
  readonly name: string;
  /** The one that is simulated. */
  readonly version: string;
  readonly schema: Schema<Partial<Flags>>;
  readonly runsIn: (container: unknown) => boolean;
}

const AUTOSCALER: Deployed<AutoscalerFlags> = {
  name: 'Cluster Autoscaler',
  version: '1.36',
  schema: flagsOf(AUTOSCALER_FLAGS, OTHER_AUTOSCALER_FLAGS),
  runsIn: isAutoscalerContainer,
};

const KARPENTER: Deployed<KarpenterFlags> = {
  name: 'Karpenter',
  version: '1.13',
  schema: flagsOf(KARPENTER_FLAGS, OTHER_KARPENTER_FLAGS),
  runsIn: isKarpenterContainer,
};

/** The status is YAML from version 1.30, and a text report before. */
function boundsInStatus(status: string): NodesFlag[] {
  const parsed = parseDocument(status);
  const structured = listAt(parsed.ok && parsed.value, ['nodeGroups']).map((group) => {
    const { minSize = 0, maxSize = 0 } = mappingAt(group, ['health']);
    return {
      name: stringAt(group, ['name']),
      minSize: Number(scalarText(minSize)),
      maxSize: Number(scalarText(maxSize)),
    };
  });
  const reported = Array.from(
    status.matchAll(/Name: +(\S+)\n.*minSize=(\d+), maxSize=(\d+)/g),
    ([, name = '', least, most]) => ({ name, minSize: Number(least), maxSize: Number(most) }),
  );
  return [...structured, ...reported].filter(({ minSize, maxSize }) => 0 <= minSize && minSize <= maxSize);
}

/** A flag that cannot be read keeps its default, with a warning, since the real program may well take it. */
function readFlags<Flags>(schema: Deployed<Flags>['schema'], written: Written, warn: Warn): Partial<Flags> {
  review(schema, written, true, (category, message) => warn(category, message));
  const readings = Object.entries(written).map(([name, value]) => {
    const { data, error } = schema.safeParse({ [name]: value });
    const isVariable = scalarText(value).includes('$') && (error || Object.keys(data).length > 0);
    if (isVariable) warn('assumed', `${name} comes from a variable that is not in the input, so its default is used.`);
    else
      for (const { path, message } of error?.issues ?? [])
        warn('notSimulated', `${sentenceAbout(path as Path, message)} Its default is used.`);
    return isVariable ? {} : data;
  });
  return Object.assign({}, ...readings) as Partial<Flags>;
}

/** The flags of the Deployment that runs a program. Of several, the last counts. */
function deployedFlags<Flags>(
  draft: ScenarioDraft,
  { name, version, schema, runsIn }: Deployed<Flags>,
  writtenIn: (container: unknown, warn: Warn) => Written,
): Partial<Flags> {
  let flags: Partial<Flags> = {};
  for (const { entry } of [...draft.all('Deployment'), ...draft.rollouts.values()]) {
    const containers = listAt(entry.item.value, CONTAINERS);
    const index = containers.findIndex(runsIn);
    if (index < 0) continue;
    const warn: Warn = (category, message, ...path) =>
      draft.note(entry, category, message, ...CONTAINERS, index, ...path);
    const running = /:v?(\d\.\d+)\.\d/.exec(stringAt(containers[index], ['image']))?.[1] ?? version;
    if (running !== version)
      warn('assumed', `This cluster runs ${name} ${running}, and verdicts are those of ${version}.`, 'image');
    flags = readFlags(schema, writtenIn(containers[index], warn), warn);
    warn('converted', `The simulated ${name} takes its flags from this Deployment.`);
  }
  return flags;
}

function karpenterFlagsIn(container: unknown, warn: Warn): Written {
  const { flags } = commandLineOf(container);
  const hasQueue = listAt(container, ['env']).some((variable) => stringAt(variable, ['name']) === 'INTERRUPTION_QUEUE');
  if (stringAt(container, ['image']).includes('.aws') && !hasQueue && !('interruption-queue' in flags))
    warn(
      'notSimulated',
      'This Karpenter has no interruption queue, so unlike the simulated one it does not drain a spot node on notice.',
    );
  return { ...environmentFlagsOf(container), ...flags };
}

/** What the input's own autoscalers say: the flags of their Deployments, and the bounds of the node groups. */
export function readAutoscalerSetup(draft: ScenarioDraft) {
  const bounds = draft.entries
    .filter(({ item }) => isAutoscalerStatus(item.value))
    .flatMap(({ item }) => boundsInStatus(stringAt(item.value, ['data', 'status'])));
  const clusterAutoscaler = deployedFlags(draft, AUTOSCALER, (container) => {
    const commandLine = commandLineOf(container);
    bounds.push(...commandLine.bounds);
    return commandLine.flags;
  });
  return { deployed: { clusterAutoscaler, karpenter: deployedFlags(draft, KARPENTER, karpenterFlagsIn) }, bounds };
}

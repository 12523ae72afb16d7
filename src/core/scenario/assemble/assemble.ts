import { POLICY_REF } from '../../kube/descheduler.ts';
import type { Ref } from '../../kube/meta.ts';
import type { KubeObject } from '../../kube/objects.ts';
import { onDemand } from '../../kube/onDemand.ts';
import { isScaler } from '../../kube/scalers.ts';
import type { ReplicaRange, Scenario, ScenarioEvent, Settings } from '../../kube/scenario.ts';
import { versionSettings } from '../../kube/versions.ts';
import type { Entry } from '../entries.ts';
import type { Findings } from '../findings.ts';
import { EMPTY_SCRIPT, type Script } from '../kinds/scenario.ts';
import { listAt, mappingAt, stringAt } from '../../kube/written.ts';
import { settleCloud } from './cloud.ts';
import { collectObjects, keepLiveReplicas } from './collect.ts';
import { ScenarioDraft } from './draft.ts';
import { settleKubernetesVersion } from './kubernetesVersion.ts';
import { excuseCustomResources } from './customResources.ts';
import { inferNodeGroups } from './nodeGroups.ts';
import { checkSizeLimits } from './sizeLimits.ts';
import { noteSlips } from './slips.ts';

const admission = onDemand(() => import('./admission.ts'));
const budgets = onDemand(() => import('./budgets.ts'));
const disks = onDemand(() => import('./disks.ts'));
const autoscalerSetup = onDemand(() => import('./autoscalerSetup.ts'));
const deschedulerSetup = onDemand(() => import('./deschedulerSetup.ts'));
const owners = onDemand(() => import('./owners.ts'));
const scalers = onDemand(() => import('./scalers.ts'));

const usesScaling = ({ entries }: ScenarioDraft, { settings, events }: Script = EMPTY_SCRIPT) =>
  settings.load.length > 0 ||
  entries.some(({ objects }) => objects.some(isScaler)) ||
  events.some(({ action }) => action.type === 'apply' && isScaler(action.object));

function mayNeedAdmission(object: KubeObject): boolean {
  const { labels, annotations } = 'template' in object ? object.template : object;
  return object.live || [...labels.keys(), ...annotations.keys()].some((key) => /istio|linkerd/.test(key));
}

const mayHoldAutoscaler = ({ entries }: ScenarioDraft) =>
  entries.some(
    ({ item: { kind, value } }) =>
      kind === 'ConfigMap' ||
      listAt(value, ['spec', 'template', 'spec', 'containers']).some((container) =>
        /autoscaler|karpenter/.test(stringAt(container, ['image']) + stringAt(container, ['command', 0])),
      ),
  );

/** Makes one scenario of objects that are each valid on their own. */
export function assemble(entries: readonly Entry[], findings: Findings): Scenario {
  const draft = new ScenarioDraft(entries, findings);
  const [scriptEntry, second] = entries.filter(({ script }) => script);
  if (second) draft.note(second, 'error', 'There can be only one Scenario. Merge this one into the first.', 'kind');
  collectObjects(draft);
  if (entries.some(({ objects }) => objects.some(({ live }) => live))) {
    owners().inferOwners(draft);
    owners().inferPriorityClasses(draft);
  }
  const scaling = usesScaling(draft, scriptEntry?.script) ? scalers() : null;
  const replicaRanges =
    scaling?.settleScalers(draft, scriptEntry?.script?.settings.load ?? []) ?? new Map<Ref, ReplicaRange>();
  keepLiveReplicas(draft);
  const { deployed, bounds = [] } = mayHoldAutoscaler(draft) ? autoscalerSetup().readAutoscalerSetup(draft) : {};
  const unseenGroups = inferNodeGroups(draft, bounds);
  const kinds = new Set(entries.flatMap(({ objects }) => objects.map(({ kind }) => kind)));
  if (kinds.has('CSINode')) disks().settleAttachLimits(draft);
  if (kinds.has('PodDisruptionBudget') && kinds.has('Pod')) budgets().settleBudgets(draft);
  if (entries.some(({ objects }) => objects.some(mayNeedAdmission)) || kinds.has('ResourceQuota'))
    admission().settleAdmission(draft);
  const { cloud, prices, flags: managedFlags, machineKeys } = settleCloud(draft, scriptEntry);
  const version = settleKubernetesVersion(draft, scriptEntry);
  checkSizeLimits(draft, scriptEntry);
  excuseCustomResources(draft);
  noteSlips(draft, scriptEntry, { cloud, prices, machineKeys });

  const script = scriptEntry?.script ?? EMPTY_SCRIPT;
  scaling?.checkScaling(draft, scriptEntry, { ...script.settings, ...versionSettings(version) });
  /** What a program's own manifest says counts where the Scenario is silent. */
  const withBorrowed = <Name extends 'clusterAutoscaler' | 'karpenter' | 'descheduler'>(
    name: Name,
    found: object,
  ): Settings[Name] => {
    const own = mappingAt(scriptEntry?.item.value, ['spec', name]);
    const borrowed = Object.entries(found).filter(([flag]) => !(flag in own || `--${flag}` in own));
    return { ...script.settings[name], ...Object.fromEntries(borrowed) };
  };
  const rollouts = Array.from(draft.rollouts.values(), ({ object }): ScenarioEvent => ({
    at: 0,
    index: -1,
    action: { type: 'apply', object },
  }));
  return {
    ...script,
    settings: {
      ...script.settings,
      ...versionSettings(version),
      cloud,
      prices,
      startTime: entries[0]?.startTime ?? 0,
      clusterAutoscaler: withBorrowed('clusterAutoscaler', { ...managedFlags, ...deployed?.clusterAutoscaler }),
      karpenter: withBorrowed('karpenter', { ...deployed?.karpenter }),
      descheduler: withBorrowed(
        'descheduler',
        draft.objects.has(POLICY_REF) ? deschedulerSetup().readDeschedulerFlags(draft) : {},
      ),
    },
    events: [...rollouts, ...script.events],
    objects: Array.from(draft.objects.values(), ({ object }) => object),
    replicaRanges,
    unseenGroups,
  };
}

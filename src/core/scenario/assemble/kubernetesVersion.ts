import {
  compareVersions,
  DEFAULT_VERSION,
  minorVersionIn,
  nearestVersion,
  type KubernetesVersion,
} from '../../kube/versions.ts';
import { stringAt, textAt } from '../../kube/written.ts';
import type { Entry } from '../entries.ts';
import type { ScenarioDraft } from './draft.ts';

const KUBELET_VERSION = ['status', 'nodeInfo', 'kubeletVersion'];

/** The Scenario's own, or else that of the newest kubelet, since a control plane is never older than its nodes. */
export function settleKubernetesVersion(draft: ScenarioDraft, scriptEntry: Entry | undefined): KubernetesVersion {
  if (scriptEntry?.script && textAt(scriptEntry.item.value, ['spec', 'kubernetesVersion']))
    return scriptEntry.script.settings.kubernetesVersion;
  const evidence = new Map<string, Entry>();
  for (const { entry } of draft.all('Node')) {
    const version = minorVersionIn(stringAt(entry.item.value, KUBELET_VERSION));
    if (version && !evidence.has(version)) evidence.set(version, entry);
  }
  const found = [...evidence.keys()].sort(compareVersions);
  const newest = found.at(-1);
  if (!newest) return DEFAULT_VERSION;
  const version = nearestVersion(newest);
  if (version !== newest || found.length > 1)
    draft.note(
      evidence.get(newest) as Entry,
      'assumed',
      `This cluster runs Kubernetes ${found.join(' and ')}, and verdicts are those of ${version}.`,
      ...KUBELET_VERSION,
    );
  return version;
}

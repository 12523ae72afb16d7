import { HOSTNAME, ZONE } from '../../../core/kube/labels.ts';
import {
  listAt,
  mappingAt,
  mapValues,
  textAt,
  withValue,
  type Path,
  type Written,
} from '../../../core/kube/written.ts';

export const NEW_KINDS = ['Deployment', 'StatefulSet', 'DaemonSet', 'Job', 'ReplicaSet', 'Pod'];

/** Where a workload's pod template is. A Pod is its own. */
export const templatePath = (kind: string): Path => (kind === 'Pod' ? [] : ['spec', 'template']);

function workloadOf(kind: string, metadata: Written, template: Written, replicas: unknown): Written {
  const selector = { matchLabels: mappingAt(template, ['metadata', 'labels']) };
  if (kind === 'Pod')
    return {
      apiVersion: 'v1',
      kind,
      metadata: { ...metadata, ...mappingAt(template, ['metadata']) },
      spec: template.spec,
    };
  if (kind === 'Job')
    return {
      apiVersion: 'batch/v1',
      kind,
      metadata,
      spec: { template: withValue(template, ['spec', 'restartPolicy'], 'Never') },
    };
  const service = kind === 'StatefulSet' && { serviceName: metadata.name };
  return {
    apiVersion: 'apps/v1',
    kind,
    metadata,
    spec: { ...service, ...(kind !== 'DaemonSet' && { replicas }), selector, template },
  };
}

export function newWorkload(name: string): Written {
  const containers = [{ name: 'app', image: 'app', resources: { requests: { cpu: '500m', memory: '512Mi' } } }];
  return workloadOf('Deployment', { name }, { metadata: { labels: { app: name } }, spec: { containers } }, 3);
}

/** The same pods under another kind of controller. */
export function asKind(workload: Written, kind: string): Written {
  const template = mappingAt(workload, templatePath(textAt(workload, ['kind'])));
  const pod = {
    metadata: { labels: mappingAt(template, ['metadata', 'labels']) },
    spec: withValue(mappingAt(template, ['spec']), ['restartPolicy'], undefined),
  };
  const metadata = withValue(mappingAt(workload, ['metadata']), ['labels'], undefined);
  return workloadOf(kind, metadata, pod, mappingAt(workload, ['spec']).replicas ?? 3);
}

/** A new workload's label, and the selectors that repeat it, follow its name. */
export function renamed(workload: Written, name: string): Written {
  const old = textAt(workload, ['metadata', 'name']);
  const follows = (path: Path) => path.at(-1) === 'app' || path.at(-1) === 'serviceName';
  const relabelled = mapValues(workload, (value, path) => (value === old && follows(path) ? name : value)) as Written;
  return withValue(relabelled, ['metadata', 'name'], name);
}

/** What picks a workload's own pods. */
export function ownSelector(workload: Written): unknown {
  const labels = mappingAt(workload, [...templatePath(textAt(workload, ['kind'])), 'metadata', 'labels']);
  return mappingAt(workload, ['spec']).selector ?? { matchLabels: labels };
}

/** By zone, or by node if there is such a rule already. */
export function newSpreadRule(rules: readonly unknown[], labelSelector: unknown): Written {
  const hasZone = rules.some((rule) => textAt(rule, ['topologyKey']) === ZONE);
  return { maxSkew: 1, topologyKey: hasZone ? HOSTNAME : ZONE, whenUnsatisfiable: 'DoNotSchedule', labelSelector };
}

export function withNewRule(workload: Written): Written {
  const path = [...templatePath(textAt(workload, ['kind'])), 'spec', 'topologySpreadConstraints'];
  const rules = listAt(workload, path);
  return withValue(workload, path, [...rules, newSpreadRule(rules, ownSelector(workload))]);
}

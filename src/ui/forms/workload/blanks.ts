import { HOSTNAME, ZONE } from '../../../core/kube/labels.ts';
import {
  isMapping,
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
export const templatePath = (kind: string): Path =>
  kind === 'Pod' ? [] : ['spec', ...(kind === 'CronJob' ? ['jobTemplate', 'spec'] : []), 'template'];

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

/** Gives the same pods another kind of controller. What only the kind that is left has, such as a strategy, comes back with that kind. */
export function kindChanger(): (workload: Written, kind: string) => Written {
  const ownFields = new Map<string, Written>();
  let count: unknown;
  return (workload, kind) => {
    const left = textAt(workload, ['kind']);
    const {
      template: _pods,
      selector: _selector,
      serviceName: _name,
      replicas,
      ...own
    } = mappingAt(workload, ['spec']);
    if (left !== 'Pod') ownFields.set(left, own);
    count = replicas ?? count;
    const template = mappingAt(workload, templatePath(left));
    const { labels, annotations } = mappingAt(template, ['metadata']);
    const { labels: _labels, annotations: _annotations, ...metadata } = mappingAt(workload, ['metadata']);
    const pod = {
      metadata: { labels, ...(annotations !== undefined && { annotations }) },
      spec: withValue(mappingAt(template, ['spec']), ['restartPolicy'], undefined),
    };
    const changed = workloadOf(kind, metadata, pod, count ?? 1);
    return { ...changed, spec: { ...mappingAt(changed, ['spec']), ...ownFields.get(kind) } };
  };
}

/** A new workload's label, and the selectors that repeat it, follow its name. One that selects another app never does, even if the name passes through that app's as it is typed. */
export function renamer(): (workload: Written, name: string) => Written {
  const others = new WeakSet<Written>();
  return (workload, name) => {
    const old = textAt(workload, ['metadata', 'name']);
    const followers: Path[] = [['metadata', 'name']];
    mapValues(workload, (value, path) => {
      if (path.at(-1) === 'serviceName') followers.push(path);
      if (!isMapping(value) || (path.at(-1) !== 'labels' && path.at(-1) !== 'matchLabels')) return value;
      if (value.app === old && !others.has(value)) followers.push([...path, 'app']);
      else others.add(value);
      return value;
    });
    return followers.reduce((result, path) => withValue(result, path, name), workload);
  };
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

import type { Cluster } from '../../cluster/cluster.ts';
import type { NodeInfo } from '../../cluster/nodeInfo.ts';
import type { Pod } from '../../cluster/pod.ts';
import { volumeOf, volumeReaches } from '../../cluster/volumes.ts';
import { HOSTNAME } from '../../kube/labels.ts';
import { compareText } from '../../kube/order.ts';
import { FAILURE_MEMBER, TIDB_COMPONENT, TIDB_INSTANCE } from '../../kube/workloads.ts';
import { refusalOf, type Refuser } from '../plugin.ts';
import { TIDB_SCHEDULER } from '../profiles.ts';
import type { Cause, ExplainedRefusal } from '../verdict.ts';
import { domainsThatPass, haCap, volumePriorities, type HaComponent } from './haRules.ts';

const SELECTED_NODE = 'volume.kubernetes.io/selected-node';

export const tidbScheduler: Refuser = {
  name: 'HAScheduling',
  retryOn: ['podCame', 'podLeft', 'nodeRemoved', 'nodeLabels', 'nodeRoom', 'storage', 'workload'],
};

export interface HaFigures {
  readonly rule: 'current' | '2017';
  readonly component: HaComponent;
  readonly key: string;
  readonly replicas: number;
  readonly cap: number | null;
  readonly weight: number;
  /** The candidates' domains. `priority` belongs to the 2017 rule. */
  readonly domains: readonly {
    readonly name: string;
    readonly members: number;
    readonly priority: number | null;
    readonly passes: boolean;
  }[];
}

/** What TiDB's scheduler makes of the nodes that passed kube-scheduler's own filters. */
export interface ExtenderVerdict {
  readonly passed: readonly NodeInfo[];
  /** The event's text, should none pass. */
  readonly message: string;
  readonly figures: HaFigures | null;
  /** For a node that does not pass. */
  finding(info: NodeInfo): ExplainedRefusal;
}

interface Question {
  readonly cluster: Cluster;
  readonly pod: Pod;
  readonly component: HaComponent;
  readonly members: readonly Pod[];
  readonly nodes: readonly NodeInfo[];
}

function countOf(names: readonly (string | null | undefined)[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const name of names) if (name) counts.set(name, (counts.get(name) ?? 0) + 1);
  return counts;
}

function dataClaimOf(cluster: Cluster, { spec, namespace }: Pod, component: HaComponent) {
  const volume = spec.volumes.find(({ type, name }) => type === 'claim' && name === component);
  if (volume?.type !== 'claim') return null;
  return { name: volume.claimName, claim: cluster.objects.get('PersistentVolumeClaim', volume.claimName, namespace) };
}

const findingOf = (reason: string, cause: Cause): ExplainedRefusal => ({
  ...refusalOf(tidbScheduler.name, reason),
  cause,
});

function verdictOf(
  { nodes }: Question,
  figures: HaFigures,
  domainOf: (info: NodeInfo) => string | undefined,
  message: string,
): ExtenderVerdict {
  const rows = new Map(figures.domains.map((row) => [row.name, row]));
  const rowOf = (info: NodeInfo) => rows.get(domainOf(info) ?? '');
  return {
    passed: nodes.filter((info) => rowOf(info)?.passes),
    message,
    figures,
    finding(info) {
      const row = rowOf(info);
      if (!row) return findingOf(message, { type: 'missingLabel', key: figures.key });
      const cap = figures.cap !== null && row.members >= figures.cap ? figures.cap : null;
      return findingOf(message, { type: 'haRule', domain: row.name, members: row.members, cap });
    },
  };
}

function noPlace(component: HaComponent, domains: HaFigures['domains'], cap: number | null): string {
  const full = domains.map(({ name, members }) => `${name} (${members} ${component} pods)`);
  return `unable to schedule to topology: ${full.join(', ')}, max pods per topology: ${cap ?? 0}`;
}

function currentRule(question: Question): ExtenderVerdict | null {
  const { cluster, pod, component, members, nodes } = question;
  // A member that has its disk must be able to return to it.
  if (nodes.length === 1 && dataClaimOf(cluster, pod, component)?.claim?.volumeName) return null;
  const tidb = cluster.objects.get('TidbCluster', pod.labels.get(TIDB_INSTANCE) ?? '', pod.namespace);
  const set = cluster.objects.get('StatefulSet', pod.owner?.name ?? '', pod.namespace);
  const replicas = set?.replicas ?? tidb?.components.find(({ name }) => name === component)?.replicas ?? members.length;
  const key = tidb?.haTopologyKey ?? HOSTNAME;
  const domainOf = (info: NodeInfo | undefined) => info?.node.labels.get(key);
  const isWanted = ({ name, annotations }: Pod) =>
    !annotations.has(FAILURE_MEMBER) && !(set && Number(name.split('-').at(-1)) >= set.firstOrdinal + replicas);

  const held = countOf(members.filter(isWanted).map(({ node }) => domainOf(cluster.node(node))));
  const cap = haCap(component, replicas, held);
  const names = [...countOf(nodes.map(domainOf)).keys()].sort(compareText);
  const passing = new Set(domainsThatPass(cap, held, names));
  const domains = names.map((name) => ({
    name,
    members: held.get(name) ?? 0,
    priority: null,
    passes: passing.has(name),
  }));
  const figures = { rule: 'current', component, key, replicas, cap, weight: 0, domains } as const;
  const message = names.length > 0 ? noPlace(component, domains, cap) : `no node has the topology label ${key}`;
  return verdictOf(question, figures, domainOf, message);
}

/** Where a member's data is, whether or not its pod is there yet. */
function homeOf(cluster: Cluster, member: Pod, component: HaComponent): string | null {
  const claim = dataClaimOf(cluster, member, component)?.claim;
  if (!claim) return null;
  const volume = volumeOf(cluster, claim);
  const onDisk = volume?.local ? cluster.nodes.find(({ node }) => volumeReaches(volume, node))?.name : undefined;
  return claim.annotations.get(SELECTED_NODE) || (onDisk ?? (volume ? member.node : null));
}

function claimError({ cluster, component, members }: Question): string | null {
  for (const member of members) {
    const data = dataClaimOf(cluster, member, component);
    if (!data) return `Pod: [${member.key}]'s claimName is empty`;
    if (!data.claim) return `persistentvolumeclaims "${data.name}" not found`;
  }
  return null;
}

function rule2017(question: Question): ExtenderVerdict | null {
  const { cluster, pod, component, members, nodes } = question;
  // The rule chooses a volume, so it has no say once there is one.
  if (dataClaimOf(cluster, pod, component)?.claim?.volumeName) return null;
  const error = claimError(question);
  if (error) {
    const finding = findingOf(error, { type: 'haRule', domain: '', members: 0, cap: null });
    return { passed: [], message: error, figures: null, finding: () => finding };
  }
  const { weight } = cluster.settings.tidbScheduler;
  const held = countOf(members.map((member) => homeOf(cluster, member, component)));
  const names = nodes.map(({ name }) => name).sort(compareText);
  const priorities = volumePriorities(weight, held, names);
  const best = Math.max(...priorities.filter((priority) => priority !== null));
  const domains = names.map((name, index) => {
    const priority = priorities[index] ?? null;
    return { name, members: held.get(name) ?? 0, priority, passes: priority === best };
  });
  const cap = priorities.includes(null) ? 1 : null;
  const figures = { rule: '2017', component, key: HOSTNAME, replicas: members.length, cap, weight, domains } as const;
  return verdictOf(question, figures, ({ name }) => name, noPlace(component, domains, cap));
}

export const usesExtender = ({ spec }: Pod): boolean => spec.schedulerName === TIDB_SCHEDULER;

/** Null when the extender has no say. */
export function extenderVerdict(cluster: Cluster, pod: Pod, nodes: readonly NodeInfo[]): ExtenderVerdict | null {
  if (!usesExtender(pod) || nodes.length === 0) return null;
  const component = pod.labels.get(TIDB_COMPONENT);
  if (component !== 'pd' && component !== 'tikv') return null;
  const members = [...cluster.pods.values()].filter(
    ({ namespace, labels }) =>
      namespace === pod.namespace &&
      labels.get(TIDB_COMPONENT) === component &&
      labels.get(TIDB_INSTANCE) === pod.labels.get(TIDB_INSTANCE),
  );
  const rule = cluster.settings.tidbScheduler.rule === '2017' ? rule2017 : currentRule;
  return rule({ cluster, pod, component, members, nodes });
}

import type { Cluster } from '../../cluster/cluster.ts';
import { workloadRefOf } from '../../cluster/ownership.ts';
import { isDaemon } from '../../cluster/pod.ts';
import type { Ref } from '../../kube/meta.ts';
import { definitionOf } from '../../scenario/edits/definitions.ts';
import { growthMoves, shrinkMoves } from './capacityMoves.ts';
import { evictionMoves, restartMoves, rolloutMoves } from './disruptionMoves.ts';
import type { Move } from './move.ts';
import { placementMoves, type Subject } from './podMoves.ts';
import type { Trouble } from './trouble.ts';

/** Of the workloads on a crowded node, this many are tried. */
const SUBJECTS = 8;

/** Nothing for a workload that the text does not spell out, such as an operator's. */
function subjectOf(text: string, cluster: Cluster, ref: Ref): Subject[] {
  const written = definitionOf(text, ref, cluster.now)?.object;
  const object = cluster.objects.find(ref);
  const source =
    object && 'template' in object && object.kind !== 'NodeGroup'
      ? object.template
      : cluster.pods.get(ref.slice('Pod/'.length));
  if (!written || !source) return [];
  return [
    {
      cluster,
      ref,
      written,
      spec: source.spec,
      labels: source.labels,
      annotations: source.annotations,
      template: object ? ['spec', 'template'] : [],
    },
  ];
}

/** Every move that touches what the trouble involves. */
export function candidateMoves(text: string, cluster: Cluster, trouble: Trouble): Move[] {
  const info = 'node' in trouble ? cluster.node(trouble.node) : undefined;
  const refs =
    'workload' in trouble
      ? [trouble.workload]
      : [...new Set(info?.pods.filter((pod) => !isDaemon(pod)).map((pod) => workloadRefOf(cluster, pod)))];
  const subjects = refs.slice(0, SUBJECTS).flatMap((ref) => subjectOf(text, cluster, ref));
  const placement = subjects.flatMap(placementMoves);
  const growth = () =>
    growthMoves(
      cluster,
      subjects.map(({ spec }) => spec),
    );
  switch (trouble.type) {
    case 'pending':
      return [...placement, ...growth()];
    case 'rollout':
      return [...subjects.flatMap(rolloutMoves), ...placement, ...growth()];
    // Shutting a domain out, or shrinking the pods, would level the counts without spreading anything.
    case 'skew':
      return [
        ...placement.filter(
          ({ edit }) =>
            edit.type === 'patch' && edit.changes.every(({ path }) => path.includes('topologySpreadConstraints')),
        ),
        ...subjects.flatMap(restartMoves),
        ...growth(),
      ];
    case 'drain':
      return [...subjects.flatMap(evictionMoves), ...placement, ...growth()];
    case 'kept':
      return [...subjects.flatMap(evictionMoves), ...placement, ...(info ? shrinkMoves(cluster, info.node) : [])];
  }
}

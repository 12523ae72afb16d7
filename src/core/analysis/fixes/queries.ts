import { nodeTroubles, workloadTroubles, type Trouble } from './trouble.ts';
import { podByRef, workloadRefOf } from '../../cluster/ownership.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import type { QueryContext } from '../../simulation/queries/context.ts';

export const troubleQueries = {
  /** What there is to cure about the selection, if anything. */
  troubleOf({ simulation }: QueryContext, { ref }: { ref: Ref }): Trouble | null {
    const { cluster } = simulation;
    const { kind, name } = parseRef(ref);
    const info = kind === 'Node' && cluster.node(name);
    if (info) return nodeTroubles(simulation, info)[0] ?? null;
    const pod = podByRef(cluster, ref);
    return workloadTroubles(simulation, pod ? workloadRefOf(cluster, pod) : ref)[0] ?? null;
  },
};

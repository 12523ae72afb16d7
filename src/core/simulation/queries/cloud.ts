import { catalogueOf } from '../../catalogue/catalogue.ts';
import { listingOf } from '../../catalogue/listing.ts';
import type { CloudName } from '../../kube/cloud.ts';
import { parseRef, type Ref } from '../../kube/meta.ts';
import type { QueryContext } from './context.ts';

/** The newest replacement of a group, or that which a node is part of. */
function replacement({ simulation: { actors } }: QueryContext, { ref }: { ref: Ref }) {
  const { kind, name } = parseRef(ref);
  const run = actors.replacement?.state.replacements.findLast(({ group, nodes, endedAt }) =>
    kind === 'NodeGroup'
      ? group === name
      : kind === 'Node' && nodes.some((node) => node.name === name || (endedAt === null && node.newNode === name)),
  );
  return actors.replacement?.reports((each) => each === run)[0] ?? null;
}

/** Without `cloud`, that of the run. */
function machines({ simulation: { cluster } }: QueryContext, args: { cloud?: CloudName | null; search: string }) {
  const { cloud = cluster.settings.cloud, search } = args;
  // A list of its own, so that looking at another cloud leaves the run's catalogue alone.
  return listingOf(catalogueOf({ cloud, prices: [...cluster.settings.prices] }), search);
}

export const cloudQueries = { replacement, machines };

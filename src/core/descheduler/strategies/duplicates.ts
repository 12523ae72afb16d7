import { controllerRefOf } from '../../cluster/pod.ts';
import type { Strategy } from '../../kube/descheduler.ts';
import { groupBy } from '../../kube/groupBy.ts';
import { mayRunOn } from '../../kube/pod.ts';
import { byName, type Pass } from '../pass.ts';

/** No node keeps more of one owner's pods than an even share, rounded up. Revisions stand in for the real program's images. */
export function duplicates(pass: Pass, strategy: Strategy<'RemoveDuplicates'>): void {
  const evictable = pass.nodes
    .flatMap(({ pods }) => pods)
    .filter(({ owner }) => owner && !strategy.excludeOwnerKinds.includes(owner.kind))
    .filter((pod) => !pass.exemption(strategy, pod) && !pass.lastObjection(strategy, pod));
  for (const pods of groupBy(evictable, (pod) => `${controllerRefOf(pod)} ${pod.revision}`).values()) {
    const crowds = [...groupBy(pods, ({ node }) => node)].filter(([, here]) => here.length > 1);
    const targets = crowds.length > 0 ? pass.nodes.filter(({ node }) => mayRunOn(pods[0].spec, node)).length : 0;
    if (targets < 2) continue;
    const share = Math.ceil(pods.length / targets);
    const sum = `${pods.length} pods over ${targets} nodes make at most ${share} for each`;
    pass.observer?.found(`${sum}.`, (pod) => pods.includes(pod));
    for (const [node, here] of crowds)
      for (const pod of byName(here).slice(share))
        pass.evict(strategy, { pod, why: `${sum}, and ${node} has ${here.length}` });
  }
}

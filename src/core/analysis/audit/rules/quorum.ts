import { budgetsOf, budgetStatus } from '../../../cluster/budgets.ts';
import { replicaMoves } from '../../fixes/disruptionMoves.ts';
import { bothOf } from '../../fixes/move.ts';
import { nodeShares, nodesOf, takesQuorum, zoneShares, type Placement, type Share } from '../../placement.ts';
import { QUORUM_ANNOTATION } from '../../voting.ts';
import { possessive } from '../../words.ts';
import { rebuildMove, spreadMove, widestKey } from '../moves.ts';
import { lossOf, type AuditContext, type Hit, type Rule } from '../rule.ts';

/**
 * The fullest share, if it holds the quorum but not every member, which is another rule's finding. A set that has already
 * lost a member has its quorum in any share, and that is the finding of the pod that is not running.
 */
function decisive(workload: Placement, [share]: readonly Share[]): Share | undefined {
  const held = share?.pods.length ?? 0;
  return share && held > 1 && held < workload.ready.length && takesQuorum(workload, share) ? share : undefined;
}

function hitOf(context: AuditContext, workload: Placement, share: Share, noun: 'node' | 'zone'): Hit {
  const { cluster, zones } = context;
  const { name, wanted, ready, hasDisks, voting } = workload;
  const { domain, pods } = share;
  const [majority, member] = [voting?.majority ?? 0, pods.at(-1)];
  const isGuarded =
    member && budgetsOf(cluster, member).some((budget) => budgetStatus(cluster, budget).required >= majority);
  const place = noun === 'zone' ? domain : 'one node';
  const doubt = `Only its shape suggests that it votes: set ${QUORUM_ANNOTATION} to "true" or "false" on it.`;
  const move = hasDisks ? 'rebuild one member on a new disk elsewhere' : 'roll it out';
  return {
    workload,
    cause: voting?.known ? '' : 'presumed',
    severity: voting?.known ? 'critical' : isGuarded ? 'high' : 'medium',
    takesDown: true,
    trigger: noun === 'zone' ? 'zoneLoss' : 'nodeLoss',
    title: `Losing ${place} takes ${voting?.known ? `${possessive(name)} quorum` : `most of ${possessive(name)} members`}`,
    titleOfMany: (count) =>
      `${count} workloads each have ${voting?.known ? 'their quorum' : 'most of their members'} ${noun === 'zone' ? 'in one zone' : 'on one node'}`,
    why: `${pods.length} of ${possessive(name)} ${wanted} members are ${noun === 'zone' ? 'in' : 'on'} ${domain}. That leaves ${ready.length - pods.length}, and a majority is ${majority}.`,
    background: voting?.known ? undefined : doubt,
    fix:
      noun === 'zone' && zones.length < 3
        ? 'Add a third zone, since one of two always holds the majority. Then spread the members by zone.'
        : `Spread the members by ${noun} with DoNotSchedule, and ${move}.`,
    nodes: nodesOf(pods),
    shownBy: lossOf(noun === 'zone' ? { zone: domain } : { node: domain }),
    moves: (subjects) =>
      subjects.flatMap((subject) => [
        spreadMove(subject, widestKey(context)),
        ...(hasDisks && member ? [rebuildMove(subject, widestKey(context), member)] : []),
      ]),
  };
}

/** No placement helps a pair, so it is a finding wherever its members are. */
function pairHit(context: AuditContext, workload: Placement, { domain }: Share): Hit {
  const { name, ready } = workload;
  return {
    workload,
    cause: 'pair',
    severity: 'high',
    takesDown: true,
    trigger: 'routine',
    title: `Losing either of its two members takes ${possessive(name)} quorum`,
    titleOfMany: (count) => `${count} workloads have two members, and lose their quorum with either`,
    why: `${name} has 2 members, and a majority is 2, so it stops for every rollout, drain or loss of a node that takes one.`,
    fix: `Run 3 members, spread apart. If it needs no majority, set ${QUORUM_ANNOTATION} to "false" on it.`,
    nodes: nodesOf(ready),
    shownBy: lossOf({ node: domain }),
    moves: (subjects) =>
      subjects.flatMap((subject) =>
        replicaMoves(subject).map((third) => bothOf(third, spreadMove(subject, widestKey(context)))),
      ),
  };
}

export const quorumOnOneNode: Rule = {
  name: 'quorum-on-one-node',
  summary: 'One node holds so many members that the rest are no majority.',
  find: (context) =>
    context.services.flatMap((workload) => {
      const shares = workload.voting ? nodeShares(workload) : [];
      if (shares[0] && workload.wanted === 2 && workload.ready.length === 2)
        return pairHit(context, workload, shares[0]);
      const share = decisive(workload, shares);
      return share ? hitOf(context, workload, share, 'node') : [];
    }),
};

export const quorumInOneZone: Rule = {
  name: 'quorum-in-one-zone',
  summary: 'One zone holds so many members that the rest are no majority.',
  find: (context) =>
    context.services.flatMap((workload) => {
      const share =
        context.zones.length > 1 && workload.voting && decisive(workload, zoneShares(context.cluster, workload));
      return share && !decisive(workload, nodeShares(workload)) ? hitOf(context, workload, share, 'zone') : [];
    }),
};

import type { RankedPod, ScaleIn, VictimRule } from '../../../core/controllers/state.ts';
import { withoutPrefix } from '../../../core/kube/labels.ts';
import { formatClock, formatSpan } from '../../../core/kube/time.ts';
import { Headings, Lead, Note, Section, Table, numeric } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import styles from './controllers.module.css';

const nameOf = ({ pod }: RankedPod) => withoutPrefix(pod);

const REASONS: Record<VictimRule, (victim: RankedPod, spared: RankedPod) => string> = {
  unscheduled: (_, spared) => `it had no node, and ${nameOf(spared)} had one`,
  notRunning: (_, spared) => `it had not started, and ${nameOf(spared)} had`,
  notReady: (_, spared) => `it was not Ready, and ${nameOf(spared)} was`,
  deletionCost: (victim, spared) =>
    `its pod-deletion-cost was ${victim.deletionCost}, against ${spared.deletionCost} for ${nameOf(spared)}`,
  crowding: (victim, spared) =>
    `its node held ${victim.crowding} of the Deployment's pods, against ${spared.crowding} on the node of ${nameOf(spared)}`,
  restarts: (victim, spared) =>
    `it had restarted ${plural(victim.restarts, 'time')}, against ${spared.restarts} for ${nameOf(spared)}`,
  age: (victim, spared) =>
    `it was newer: ${formatSpan(victim.age)}, against ${formatSpan(spared.age)} for ${nameOf(spared)}`,
  chance: (_, spared) => `it tied with ${nameOf(spared)} on every rule, and chance decided`,
};

const SHORT_REASONS: Record<VictimRule, string> = {
  unscheduled: 'no node',
  notRunning: 'not started',
  notReady: 'not Ready',
  deletionCost: 'lower cost',
  crowding: 'crowded',
  restarts: 'more restarts',
  age: 'newer',
  chance: 'by chance',
};

function Ranking({
  scaleIn: { from, to },
  rows,
  own,
}: {
  scaleIn: ScaleIn;
  rows: readonly RankedPod[];
  own?: RankedPod;
}) {
  return (
    <Table label="Order of removal">
      <Headings of={['Pod', 'Node', ...numeric('Pods there'), 'Why it goes']} />
      <tbody>
        {rows.map((row) => (
          <tr key={row.pod} data-chosen={(own ? row.pod === own.pod : row.rank <= from - to) || undefined}>
            <th scope="row" className={styles.whole}>
              {nameOf(row)}
            </th>
            <td className={styles.whole} title={row.zone ?? undefined}>
              {row.node ?? 'none'}
            </td>
            <td data-number>{row.crowding || '–'}</td>
            <td>{row.rank > from - to ? 'stays' : row.rule && SHORT_REASONS[row.rule]}</td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}

/** With `victim`, why that pod was chosen; without, why the last of them was. */
export function ScaleInSection({
  scaleIn,
  victim,
  folded,
}: {
  scaleIn: ScaleIn;
  victim?: RankedPod;
  folded?: boolean;
}) {
  const { at, from, to, ranking, replicaSet } = scaleIn;
  const spared = ranking.find(({ rank }) => rank === from - to + 1);
  const subject = victim ?? ranking.find(({ rank }) => rank === from - to);
  const rows = victim && !ranking.some(({ pod }) => pod === victim.pod) ? [victim, ...ranking] : ranking;
  return (
    <Section title={victim ? 'Why this pod was chosen' : `Scale-in at ${formatClock(at)}`} folded={folded}>
      <Lead>
        {subject?.rule && spared
          ? `${nameOf(subject)} was chosen because ${REASONS[subject.rule](subject, spared)}.`
          : 'Every pod had to go.'}
      </Lead>
      <Note>
        The ReplicaSet {replicaSet} went from {plural(from, 'pod')} to {to}.
      </Note>
      {spared && (
        <>
          <Ranking scaleIn={scaleIn} rows={rows} own={victim} />
          {rows.length < from && (
            <Note>
              These are the {rows.length} nearest to the cut, of {from}.
            </Note>
          )}
          <Note>
            First to go are pods with no node, not started, not Ready, of lower deletion cost, on a more crowded node,
            with more restarts, then newer. The ranking is made once, and never looks at zones or spread constraints.
          </Note>
        </>
      )}
    </Section>
  );
}

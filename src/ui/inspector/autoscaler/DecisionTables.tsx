import type { DecisionAccount, GroupRow } from '../../../core/autoscaler/explain/scaleUpAccount.ts';
import type { Figure, Round } from '../../../core/autoscaler/scaleUp/expanders.ts';
import type { Skip } from '../../../core/autoscaler/scaleUp/skip.ts';
import { compareNames } from '../../../core/kube/order.ts';
import { formatClock } from '../../../core/kube/time.ts';
import { Note, Table, Verdict } from '../../kit/text.tsx';
import { listOf, percent, plural } from '../../wording/amounts.ts';
import { longCause } from '../../wording/causes.ts';
import { CountedDaemons } from '../CountedDaemons.tsx';
import { VerdictTable } from '../scheduler/Reasons.tsx';
import { Similarity } from './Similarity.tsx';

const short = (value: number) => String(Number(value.toPrecision(3)));

const byGroup = (a: { group: string }, b: { group: string }) => compareNames(a.group, b.group);

function skipText(skip: Skip): string {
  switch (skip.type) {
    case 'unhealthy':
      return `Unhealthy, with ${plural(skip.notReady, 'node')} not Ready.`;
    case 'backoff':
      return `Backed off until ${formatClock(skip.until)}${skip.errorCode ? `, after ${skip.errorCode}` : ''}.`;
    case 'maxSize':
      return `At its maximum of ${plural(skip.maxSize, 'node')}.`;
    case 'quota':
      return skip.exceeded
        .map(({ flag, used, each, limit }) => `One more node would pass ${flag}: ${used} + ${each} > ${limit}.`)
        .join(' ');
  }
}

function rowText(row: GroupRow): string {
  switch (row.type) {
    case 'skipped':
      return skipText(row.skip);
    case 'refused':
      return `A new node would not do. ${row.cause ? longCause(row.cause) : ''}`;
    case 'noRoom':
      return 'A new node would do, but max-nodes-total leaves no room for one.';
    case 'option':
      return `${plural(row.nodes, 'new node')} would take ${plural(row.pods, 'pod')}.`;
  }
}

const RULES = new Map([
  ['least-waste', 'the least idle CPU + idle memory wins'],
  ['most-pods', 'the most pods helped wins'],
  ['least-nodes', 'the fewest nodes wins'],
  ['priority', 'the highest number in its ConfigMap wins'],
  ['price', 'the lowest size penalty × node cost / pod worth wins'],
]);

/** Two decimals where whole percentages would make a loser look level with the winner. */
function wasteFormat(figures: Round['figures']): (share: number) => string {
  const winning = percent(figures.find(({ kept }) => kept)?.value ?? 0);
  const isClose = figures.some(({ kept, value }) => !kept && percent(value ?? 0) === winning);
  return isClose ? (share) => `${Number((share * 100).toFixed(2))}%` : percent;
}

function figureText(figure: Figure, waste: (share: number) => string): string {
  if (figure.value === null) return figure.expander === 'priority' ? 'no match' : 'no price';
  if (figure.expander === 'least-waste')
    return `${waste(figure.idleCpu)} + ${waste(figure.idleMemory)} = ${waste(figure.value)}`;
  if (figure.expander !== 'price') return String(figure.value);
  const { unfitness, nodes, nodePrice, podPrice, stabiliser, value } = figure;
  return `${short(unfitness)} × ${short(nodes * nodePrice + stabiliser)} / ${short(podPrice + stabiliser)} = ${short(value)}`;
}

function RoundTable({ expander, figures }: Round) {
  const [first] = figures;
  return (
    <>
      <Table label={`The ${expander} expander`}>
        <thead>
          <tr>
            <th colSpan={2} scope="colgroup">
              {expander}: {RULES.get(expander)}
            </th>
          </tr>
        </thead>
        <tbody>
          {figures.toSorted(byGroup).map((figure) => (
            <tr key={figure.group} data-chosen={figure.kept || undefined}>
              <th scope="row">
                <Verdict ok={figure.kept} /> {figure.group}
              </th>
              <td data-number>{figureText(figure, wasteFormat(figures))}</td>
            </tr>
          ))}
        </tbody>
      </Table>
      {first?.expander === 'price' && (
        <Note>
          The penalty grows as a node differs from {first.preferredCpus} CPU, the size preferred for a cluster this
          large. Cost and worth are for an hour, and each includes {short(first.stabiliser)} for a small extra pod.
        </Note>
      )}
    </>
  );
}

function Outcome({ winner, tied, increases, estimated }: NonNullable<DecisionAccount['choice']>) {
  const asked = increases.reduce((sum, { from, to }) => sum + to - from, 0);
  const shared = increases.some(({ group }) => group !== winner);
  return (
    <Note>
      {tied.length > 1 ? `${listOf(tied)} tie, and the draw goes to ${winner}.` : `${winner} wins.`}
      {asked < estimated && ` The limits allow only ${asked} of its ${estimated} nodes.`}
      {shared && ' Similar groups share the nodes, smallest first.'} Asked of the cloud:{' '}
      {listOf(increases.map(({ group, from, to }) => `${group} from ${from} to ${to}`))}.
    </Note>
  );
}

/** A row for each group, then each expander's figures and the winner. */
export function DecisionTables({
  decision: { rows, choice, counted },
  compares = true,
}: {
  decision: DecisionAccount;
  compares?: boolean;
}) {
  const reasons = rows
    .toSorted(byGroup)
    .map((row) => ({ of: `NodeGroup/${row.group}`, text: rowText(row), ok: row.type === 'option' }));
  const contested = choice?.rounds.filter(({ expander, figures }) => expander !== 'random' && figures.length > 1);
  return (
    <>
      <VerdictTable label="What each group could do" reasons={reasons} />
      {contested?.map((round) => (
        <RoundTable key={round.expander} {...round} />
      ))}
      {choice && <Outcome {...choice} />}
      {compares && choice?.comparisons.some(({ differences }) => differences.length > 0) && (
        <Similarity group={choice.winner} comparisons={choice.comparisons} />
      )}
      {counted && <CountedDaemons daemons={counted.daemons} where={`on a new node of ${counted.group}`} />}
    </>
  );
}

import { domainNoun } from '../../core/kube/labels.ts';
import { parseRef } from '../../core/kube/meta.ts';
import { formatClock, formatSpan, SECOND } from '../../core/kube/time.ts';
import type { ReplacementReport } from '../../core/replacement/report.ts';
import { Countdown } from '../kit/Countdown.tsx';
import { DataTable } from '../kit/DataTable.tsx';
import { ObjectLink } from '../kit/ObjectLink.tsx';
import { Badge, Facts, Lead, Note, Section, numeric } from '../kit/text.tsx';
import { useQuery } from '../state/query.ts';
import { listOf, perHour, plural } from '../wording/amounts.ts';
import type { SlotProps } from './slots.ts';

type OldNode = ReplacementReport['nodes'][number];
interface Props {
  report: ReplacementReport;
}

const MOST_ROWS = 12;
const AFTER_TIMEOUT = { stop: 'stops', force: 'deletes the pods', skip: 'goes on to the next' };

const span = (seconds: number) => formatSpan(seconds * SECOND);
const budgets = (refs: readonly string[]) =>
  `the budget${refs.length > 1 ? 's' : ''} ${listOf(refs.map((ref) => parseRef(ref).name))}`;

function NodeState({ node, report }: Props & { node: OldNode }) {
  const { stage, since, newNode, blockedBy, forced, launchError } = node;
  if (stage === 'queued') return 'waits its turn';
  if (stage === 'kept') return 'was left as it is';
  if (stage === 'gone') return `${newNode ? `gave way to ${newNode}` : 'is gone'}${forced ? ', by force' : ''}`;
  if (stage === 'launching') {
    if (node.joined) return `has ${newNode} standing by, and waits its turn`;
    return newNode ? `waits for ${newNode} to boot` : `has no new node: ${launchError}`;
  }
  if (blockedBy.length === 0) return 'is draining';
  return (
    <>
      is held by {budgets(blockedBy)}, and times out in <Countdown until={(since + report.drainTimeout) * SECOND} />
    </>
  );
}

function Outcome({ report }: Props) {
  const { type, outcome, failure, from, until, nodes } = report;
  const verb = type === 'retireNodes' ? 'removed' : 'replaced';
  const gone = nodes.filter(({ stage }) => stage === 'gone').length;
  const forced = nodes.filter((node) => node.forced).length;
  const count = `${gone} of ${plural(nodes.length, 'node')}`;
  if (until === null) return <Lead>{`${count} ${verb} since ${formatClock(from * SECOND)}.`}</Lead>;
  if (outcome === 'stopped')
    return <Lead>{`It stopped after ${span(until - from)}, with ${count} ${verb}: ${failure}.`}</Lead>;
  const byForce = forced > 0 ? ` ${plural(forced, 'drain')} timed out, and the pods were deleted by force.` : '';
  const short = report.workloads.filter(({ readyNow, readyBefore }) => readyNow < readyBefore).length;
  const notBack = short > 0 ? ` Not all pods of ${plural(short, 'workload')} are Ready again.` : '';
  return <Lead>{`It ${verb} ${plural(nodes.length, 'node')} in ${span(until - from)}.${byForce}${notBack}`}</Lead>;
}

function Figures({ report }: Props) {
  const { maxSurge, maxDraining, drainTimeout, onTimeout, stalls, cost } = report;
  const held = stalls.map(({ budget, seconds, since }) => {
    const time = since === null ? `for ${span(seconds)}` : `since ${formatClock(since * SECOND)}`;
    return `${parseRef(budget).name}, ${time}`;
  });
  const ahead = maxSurge > 0 ? `, with up to ${plural(maxSurge, 'new node')} launched ahead` : '';
  return (
    <Facts
      rows={[
        ['Pace', `${plural(maxDraining, 'drain')} at a time${ahead}`],
        ['Timeout', `${span(drainTimeout)} for a drain, and then it ${AFTER_TIMEOUT[onTimeout]}`],
        ['Held by', held.join('; ') || 'no budget'],
        [
          'Cost',
          cost && `${perHour(cost.before)} before, at most ${perHour(cost.highest)} during, ${perHour(cost.now)} now`,
        ],
      ]}
    />
  );
}

function Workloads({ report: { workloads } }: Props) {
  if (workloads.length === 0) return null;
  return (
    <>
      <DataTable
        label="Workloads on the old nodes"
        headings={['Workload', ...numeric('Fewest Ready', 'Skew, then and now')]}
        rows={workloads.slice(0, MOST_ROWS).map((each) => {
          const { workload, fewestReady, readyBefore, topologyKey, skewBefore, skew, maxSkew } = each;
          const ready = `${fewestReady} of ${readyBefore}`;
          const skews = topologyKey && `${skewBefore} → ${skew} by ${domainNoun(topologyKey)}`;
          const readyCell = fewestReady === 0 && readyBefore > 0 ? <Badge tone="bad">{ready}</Badge> : ready;
          const skewCell = (skew ?? 0) > (maxSkew ?? Infinity) ? <Badge tone="warn">{skews}</Badge> : skews;
          return [<ObjectLink key={workload} to={workload} />, readyCell, skewCell];
        })}
      />
      {workloads.length > MOST_ROWS && <Note>{`These are the hardest hit of ${workloads.length} workloads.`}</Note>}
    </>
  );
}

function Nodes({ report }: Props) {
  const isUnderWay = ({ stage }: OldNode) => stage === 'launching' || stage === 'draining';
  const rows = report.nodes.length > MOST_ROWS ? report.nodes.filter(isUnderWay).slice(0, MOST_ROWS) : report.nodes;
  return <Facts rows={rows.map((node) => [node.name, <NodeState key={node.name} node={node} report={report} />])} />;
}

const BADGES = {
  running: <Badge tone="accent">Under way</Badge>,
  finished: <Badge tone="good">Finished</Badge>,
  stopped: <Badge tone="bad">Stopped</Badge>,
};

export function ReplacementSection({ selection }: SlotProps) {
  const { kind, name } = parseRef(selection);
  const report = useQuery('replacement', kind === 'Node' || kind === 'NodeGroup' ? { ref: selection } : null);
  if (!report) return null;
  const title = report.type === 'retireNodes' ? 'Retiring' : 'Replacing nodes';
  const node = kind === 'Node' && report.nodes.find((each) => each.name === name || each.newNode === name);
  return (
    <Section title={title} aside={BADGES[report.outcome]}>
      {node ? (
        <>
          <Lead>
            {node.name} <NodeState node={node} report={report} />.
          </Lead>
          <Note>
            <ObjectLink to={`NodeGroup/${report.nodeGroup}`} /> has the whole story.
          </Note>
        </>
      ) : (
        <>
          <Outcome report={report} />
          <Figures report={report} />
          <Workloads report={report} />
          <Nodes report={report} />
        </>
      )}
    </Section>
  );
}

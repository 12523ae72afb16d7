import type { Eviction } from '../../core/descheduler/evictionLoops.ts';
import type { StrategyJudgement, StrategyAccount } from '../../core/descheduler/explain.ts';
import { POLICY_REF } from '../../core/kube/descheduler.ts';
import { parseRef } from '../../core/kube/meta.ts';
import { formatClock, formatSpan, NEVER } from '../../core/kube/time.ts';
import type { DeschedulerStory } from '../../core/simulation/queries/descheduler.ts';
import { Countdown } from '../kit/Countdown.tsx';
import { Badge, Callout, Lead, Note, Section } from '../kit/text.tsx';
import { useQuery } from '../state/query.ts';
import { plural } from '../wording/amounts.ts';
import { NodeLink, PodLink } from './controllers/words.tsx';
import styles from './descheduler.module.css';
import { breakable } from './scheduler/ScoreSection.tsx';
import type { SlotProps } from './slots.ts';

function Judged({ judgement: { pods, why, spared }, dryRun }: { judgement: StrategyJudgement; dryRun: boolean }) {
  const [first = '', ...others] = pods;
  return (
    <p>
      <Badge tone={spared ? 'plain' : 'warn'}>{spared ? 'Spared' : dryRun ? 'Would evict' : 'Evicted'}</Badge>{' '}
      <PodLink pod={first} />
      {others.length > 0 && ` and ${plural(others.length, 'other pod')}`}: {why}
      {spared ? `, but ${spared}.` : '.'}
    </p>
  );
}

function Strategy({
  account: { name, exempt, findings, judgements },
  dryRun,
}: {
  account: StrategyAccount;
  dryRun: boolean;
}) {
  return (
    <li>
      <h4>{breakable(name)}</h4>
      {judgements.map((judgement, index) => (
        <Judged key={index} judgement={judgement} dryRun={dryRun} />
      ))}
      {judgements.length === 0 && <p>{exempt ? `Out of its reach: ${exempt}.` : 'Nothing to evict.'}</p>}
      {!exempt && findings.length > 0 && <Note>{findings.join(' ')}</Note>}
    </li>
  );
}

function Evicted({ eviction: { at, pod, node, why, replacement } }: { eviction: Eviction }) {
  return (
    <Lead>
      At {formatClock(at)} it evicted <PodLink pod={pod} /> from <NodeLink node={node} />: {why}.{' '}
      {replacement && (
        <>
          The scheduler put its replacement, <PodLink pod={replacement.pod} />, on <NodeLink node={replacement.node} />.
        </>
      )}
    </Lead>
  );
}

function Pace({ story: { interval, dryRun, nextPassAt } }: { story: DeschedulerStory }) {
  return (
    <Note>
      {dryRun && 'It is switched off (dry-run), and only says what it would do. '}
      {nextPassAt === NEVER ? (
        'With no descheduling-interval it makes one pass, and exits.'
      ) : (
        <>
          It makes a pass every {formatSpan(interval)}, the next in <Countdown until={nextPassAt} />.
        </>
      )}
    </Note>
  );
}

export function DeschedulerSection({ selection }: SlotProps) {
  const story = useQuery('deschedulerStory', { ref: selection });
  if (!story) return null;
  const { loops, evictions, strategies, lastPassAt, leftOut, dryRun } = story;
  return (
    <Section title="Descheduler" aside={loops.length > 0 && <Badge tone="bad">Eviction loop</Badge>}>
      {loops.map(({ workload, why }) => (
        <Callout key={workload} tone="warn">
          {selection === POLICY_REF && `${parseRef(workload).name}: `}
          {why}
        </Callout>
      ))}
      {evictions.map((eviction) => (
        <Evicted key={`${eviction.at} ${eviction.pod}`} eviction={eviction} />
      ))}
      {strategies.length > 0 && (
        <>
          <Note>In the pass at {formatClock(lastPassAt)}:</Note>
          <ul className={styles.strategies}>
            {strategies.map((account, index) => (
              <Strategy key={index} account={account} dryRun={dryRun} />
            ))}
          </ul>
        </>
      )}
      {selection === POLICY_REF && strategies.length === 0 && (
        <Lead>The last pass did nothing: it needs two Ready nodes, and a strategy that is simulated.</Lead>
      )}
      {leftOut > 0 && <Note>{plural(leftOut, 'more line')} left out. Select a workload or a pod to see its own.</Note>}
      <Pace story={story} />
    </Section>
  );
}

import { domainNoun } from '../../../core/kube/labels.ts';
import type { Ref } from '../../../core/kube/meta.ts';
import type { SpreadTable } from '../../../core/scheduler/explain/spreadTables.ts';
import { ObjectLink } from '../../kit/ObjectLink.tsx';
import { Facts, Lead, Note, Section } from '../../kit/text.tsx';
import { useQuery } from '../../state/query.ts';
import { useRun } from '../../state/run.ts';
import { plural } from '../../wording/amounts.ts';
import { leadFor } from './sentences.ts';

function SpreadNow({ table: { key, hard, maxSkew, min, domains, domainCount } }: { table: SpreadTable }) {
  const noun = domainNoun(key);
  const counts = domains.map(({ count }) => count);
  const [most, least] = [Math.max(...counts), hard ? min : Math.min(...counts)];
  const beyond = most - least > maxSkew;
  return (
    <Section title={`${hard ? 'Spread' : 'Preferred spread'} by ${noun}`}>
      <p>
        The skew is {most} − {least} = {most - least}, {beyond ? 'above' : 'within'} maxSkew {maxSkew}.
        {beyond && ' The rule is read only when a pod is placed: Kubernetes does not rebalance running pods.'}
      </p>
      <Facts rows={domains.map(({ name, count }) => [name, plural(count, 'pod')])} />
      {domainCount > domains.length && <Note>Of {plural(domainCount, noun)}, the emptiest and fullest are shown.</Note>}
    </Section>
  );
}

/** How many of a workload's pods are up, and why the first that waits has no node. */
export function WorkloadSummary({ workload }: { workload: Ref }) {
  const view = useRun(({ workloadByRef }) => workloadByRef.get(workload));
  const answer = useQuery('workloadPlacement', { workload });
  if (!view || !answer) return null;
  const { ready, pending, replicas, pods } = view;
  const { waiting, spread } = answer;
  return (
    <>
      <Section title="Pods">
        <Lead>
          {(replicas ?? pods) + ready === 0
            ? 'It has no pods'
            : `${ready.toLocaleString('en')} of ${plural(replicas ?? pods, 'pod')} ${ready === 1 || (replicas ?? pods) === 1 ? 'is' : 'are'} Ready`}
          {pending > 0 && `, and ${pending.toLocaleString('en')} ${pending === 1 ? 'is' : 'are'} Pending`}.
        </Lead>
        {waiting && (
          <p>
            <ObjectLink to={`Pod/${waiting.pod}`} />: {leadFor(waiting.placement)}
          </p>
        )}
      </Section>
      {spread.map((table, index) => (
        <SpreadNow key={index} table={table} />
      ))}
    </>
  );
}

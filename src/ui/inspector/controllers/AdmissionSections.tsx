import type { QuotaFacts } from '../../../core/cluster/admission/quotas.ts';
import type { Thousandths } from '../../../core/kube/containers.ts';
import { parseRef } from '../../../core/kube/meta.ts';
import type { QuotaStory, WorkloadStory } from '../../../core/simulation/queries/controller.ts';
import { DataTable } from '../../kit/DataTable.tsx';
import { ObjectLink } from '../../kit/ObjectLink.tsx';
import { Code, Facts, Lead, Note, Section, Verdict, numeric } from '../../kit/text.tsx';
import { amount, listOf, plural } from '../../wording/amounts.ts';
import { quotaAmount } from '../../wording/quotas.ts';

type Refusal = NonNullable<WorkloadStory['refusal']>;

const sizes = (all: Thousandths) => Array.from(all, ([name, size]) => `${name} ${quotaAmount(name, size)}`).join(', ');

function QuotaTable({ quota: { ref, lines } }: { quota: QuotaFacts }) {
  const asks = lines.some(({ wanted }) => wanted > 0);
  return (
    <DataTable
      label={`Quota ${parseRef(ref).name}`}
      headings={['Resource', ...(asks ? [...numeric('Used', 'New', 'Quota'), 'Fits'] : numeric('Used', 'Quota'))]}
      rows={lines.map(({ resource, used, wanted, hard }) => {
        const shown = (size: number) => quotaAmount(resource, size);
        if (!asks) return [resource, shown(used), shown(hard)];
        const fits = <Verdict ok={wanted === 0 || used + wanted <= hard} />;
        return [resource, shown(used), `+\u00A0${shown(wanted)}`, shown(hard), fits];
      })}
    />
  );
}

function Reason({ refusal: { node, by, quota } }: { refusal: Refusal }) {
  if (node !== null) return `Its template sends pods straight to ${node}, which cannot take another.`;
  if (!by) return 'The API server refuses its pods.';
  const [rule, { kind }] = [<ObjectLink key="rule" to={by} />, parseRef(by)];
  if (quota) return <>One more would go over the quota {rule}.</>;
  if (kind === 'ResourceQuota')
    return (
      <>
        The quota {rule} counts a resource that a container does not state. State it, or give the namespace a LimitRange
        with a default.
      </>
    );
  return (
    <>
      Its pods break the {kind} {rule}.
    </>
  );
}

export function RefusalSection({ refusal }: { refusal: Refusal }) {
  const { node, message, quota, owner } = refusal;
  return (
    <Section title="Pods cannot be created">
      <Lead>
        <Reason refusal={refusal} />
      </Lead>
      {quota && <QuotaTable quota={quota} />}
      {node === null && (
        <Note>
          A pod that is refused never exists, so nothing is Pending and no autoscaler adds a node. The only sign is an
          event on the {parseRef(owner).kind}:
        </Note>
      )}
      <Code>{message}</Code>
      {quota && (
        <Note>It tries again here as soon as there is room. A real controller backs off, for up to 17 minutes.</Note>
      )}
    </Section>
  );
}

/** What the API server adds to a workload's pods, and the quotas that they count against. */
export function AdmissionSection({ admission }: { admission: NonNullable<WorkloadStory['admission']> }) {
  const { changes, overhead, runtimeClassName, requests, quotas } = admission;
  const isChanged = changes.length + overhead.size > 0;
  if (!isChanged && quotas.length === 0) return null;
  return (
    <Section folded title={isChanged ? 'What admission adds' : 'Quota'}>
      {isChanged && (
        <Facts
          rows={[
            ...changes.map(({ container, injected, ...sides }) => {
              const parts = Object.entries(sides).flatMap(([side, all]) =>
                all.size > 0 ? `${side} ${sizes(all)}` : [],
              );
              const origin = injected ? 'A mesh’s sidecar, assumed' : 'A LimitRange’s defaults';
              return [container, `${origin}: ${parts.join('; ') || 'no requests'}`] as const;
            }),
            ['Overhead', overhead.size > 0 ? `Of the runtime ${runtimeClassName}: ${sizes(overhead)}` : null],
            ['In all', Array.from(requests, ([resource, value]) => amount(resource, value)).join(', ') || 'none'],
          ]}
        />
      )}
      {quotas.map((quota) => (
        <div key={quota.ref}>
          <Note>
            One more pod, under the quota <ObjectLink to={quota.ref} />:
          </Note>
          <QuotaTable quota={quota} />
        </div>
      ))}
    </Section>
  );
}

export function QuotaSection({ story }: { story: QuotaStory }) {
  const { lines, scopes, users, moreUsers, usedElsewhere } = story;
  const full = lines.filter(({ used, hard }) => used >= hard).map(({ resource }) => resource);
  const scopeWords = scopes.map(({ scopeName, operator, values }) =>
    operator === 'Exists' ? scopeName : `${scopeName} ${operator} ${values.join(', ')}`.trim(),
  );
  return (
    <>
      <Section title="Use">
        <Lead>
          {full.length > 0
            ? `It has no ${listOf(full)} left, so whatever asks for more is refused.`
            : 'A new pod or claim is refused if it would take any line over its quota.'}
        </Lead>
        <QuotaTable quota={story} />
        {scopes.length > 0 && <Note>It counts only pods in the scope {listOf(scopeWords)}.</Note>}
        {usedElsewhere.size > 0 && <Note>Of this, {sizes(usedElsewhere)} is used by objects not in the input.</Note>}
      </Section>
      {users.length > 0 && (
        <Section title="Used by">
          {users.map(({ workload, use }) => (
            <Note key={workload}>
              <ObjectLink to={workload} />: {sizes(use)}
            </Note>
          ))}
          {moreUsers > 0 && <Note>And {plural(moreUsers, 'other workload')}.</Note>}
        </Section>
      )}
    </>
  );
}

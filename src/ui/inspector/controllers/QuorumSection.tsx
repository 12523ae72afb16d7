import type { FailOver, Quorum, WorstLoss } from '../../../core/controllers/explain/quorum.ts';
import { Countdown } from '../../kit/Countdown.tsx';
import { DataTable } from '../../kit/DataTable.tsx';
import { Lead, Note, Section, Verdict, numeric } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { PodLink } from './words.tsx';

function summaryOf({ up, voters, majority, node, zone }: Quorum): string {
  const standing = `${up} of ${voters} members ${up === 1 ? 'is' : 'are'} up`;
  if (up < majority) return `There is no majority: ${standing}, and it takes ${majority}.`;
  if (zone?.survives) return `A majority survives the loss of any one node, or of any one zone: ${standing}.`;
  if (node?.survives)
    return `A majority survives the loss of any one node, but not of ${zone?.domain ?? 'the zone'}: ${standing}.`;
  return `One lost node, such as ${node?.domain}, would end the majority: ${standing}.`;
}

const lossRow = (noun: string, { domain, lost, survives }: WorstLoss, up: number) => [
  `${domain ?? 'unlabelled'} (${noun})`,
  `${up} − ${lost} = ${up - lost}`,
  <Verdict key="verdict" ok={survives} />,
];

export function QuorumSection({ quorum, folded }: { quorum: Quorum; folded?: boolean }) {
  const { up, majority, node, zone, sharded } = quorum;
  return (
    <Section title="Quorum" folded={folded}>
      <Lead>{summaryOf(quorum)}</Lead>
      {node && zone && up >= majority && (
        <DataTable
          label="The worst single losses"
          headings={['Worst loss', ...numeric('Members left'), `Needs ${majority}`]}
          rows={[lossRow('node', node, up), lossRow('zone', zone, up)]}
        />
      )}
      {sharded && (
        <Note>
          TiKV votes in Regions of three copies, which are not simulated. Losing two stores at once can stop some
          Regions, unless PD's location labels keep their copies apart.
        </Note>
      )}
    </Section>
  );
}

export function FailOverSection({ failOver }: { failOver: FailOver }) {
  const { component, replicas, replacements, limit, members } = failOver;
  const added =
    replacements > 0
      ? `has added ${plural(replacements, 'replacement')} to the ${replicas} ${component} members`
      : `replaces a ${component} member that stays down for 5 minutes`;
  const mayAdd = replacements < limit;
  return (
    <Section title="Fail-over">
      <Lead>
        The operator {added}. Its maxFailoverCount is {limit}.
      </Lead>
      {members.map(({ pod, replaced, dueAt }) => (
        <Note key={pod}>
          <PodLink pod={pod} /> {dueAt === null ? 'is back' : 'is down'}
          {replaced && ', and is on record as failed'}
          {!replaced && !mayAdd && ', and no more replacements are allowed'}
          {!replaced && mayAdd && dueAt !== null && (
            <>
              : it is replaced in <Countdown until={dueAt} />
              {component === 'pd' && ', if PD still has a majority'}
            </>
          )}
          .
        </Note>
      ))}
    </Section>
  );
}

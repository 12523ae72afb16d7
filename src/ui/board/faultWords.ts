import { CloudOff, PackageX, ZapOff } from 'lucide-react';
import type { ActiveFault } from '../../core/cloud/simulatedCloud.ts';
import type { Overview } from '../../core/simulation/view/types.ts';
import { FAULT_NAMES } from '../wording/faults.ts';
import type { Remark } from './Remark.tsx';

function faultRemark({ kind, nodeGroup, instanceType, capacityType, until }: ActiveFault): Remark {
  const scope = [nodeGroup, capacityType, instanceType].filter(Boolean).join(' ');
  const text = scope ? `${FAULT_NAMES[kind]} (${scope})` : FAULT_NAMES[kind];
  return { icon: kind === 'stockout' ? PackageX : CloudOff, tone: 'warn', text, lead: 'ends in', until };
}

/** What is wrong with a zone; with no zone, what is wrong with the cloud in all of them. */
export function troubleIn(
  zone: string | undefined,
  { faults, outages }: Pick<Overview, 'faults' | 'outages'>,
): Remark[] {
  const down = outages.filter((outage) => outage.zone === zone);
  // An outage brings a launch fault of its own, which ends with it.
  const separate = faults.filter((fault) => fault.zone === zone && !down.some(({ until }) => until === fault.until));
  return [
    ...down.map(({ until }): Remark => ({ icon: ZapOff, tone: 'bad', text: 'Outage', lead: 'ends in', until })),
    ...separate.map(faultRemark),
  ];
}

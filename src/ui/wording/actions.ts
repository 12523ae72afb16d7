import { withoutPrefix } from '../../core/kube/labels.ts';
import { parseRef } from '../../core/kube/meta.ts';
import type { Action } from '../../core/kube/scenario.ts';
import type { Selector } from '../../core/kube/selector.ts';
import { formatSpan, NEVER, type Millis } from '../../core/kube/time.ts';
import { FAULT_NAMES } from './faults.ts';

const lasting = (span: Millis) => (span === NEVER ? '' : ` for ${formatSpan(span)}`);
const nodesOf = (action: { node: string } | { selector: Selector }) =>
  'node' in action ? action.node : `the nodes with ${action.selector.id}`;

export function describeAction(action: Action): string {
  switch (action.type) {
    case 'scale':
      return `Scale ${parseRef(action.workload).name} to ${action.replicas}`;
    case 'restart':
      return `Roll out ${parseRef(action.workload).name}`;
    case 'apply':
      return `Apply ${action.object.kind} ${action.object.name}`;
    case 'delete':
      return `Delete ${parseRef(action.object).name}`;
    case 'cordon':
      return `Cordon ${nodesOf(action)}`;
    case 'uncordon':
      return `Uncordon ${nodesOf(action)}`;
    case 'drain':
      return `Drain ${nodesOf(action)}`;
    case 'replaceNodes':
      return `Replace the nodes of ${action.nodeGroup}`;
    case 'retireNodes':
      return `Retire ${action.nodeGroup}`;
    case 'interrupt':
      return `Spot reclaim of ${action.node}`;
    case 'movePod':
      return action.node
        ? `Move ${withoutPrefix(action.pod)} to ${action.node}`
        : `Schedule ${withoutPrefix(action.pod)} afresh`;
    case 'moveNode':
      return `Move ${action.node} to ${action.zone}`;
    case 'outage':
      return `Outage of ${action.zone ?? action.node}${lasting(action.lasts)}`;
    case 'cloudFault': {
      const { kind, nodeGroup, zone, instanceType, capacityType, lasts } = action.fault;
      const scope = [nodeGroup, zone, instanceType, capacityType].filter(Boolean).join(', ');
      return `${FAULT_NAMES[kind]} ${scope ? `in ${scope}` : 'everywhere'}${lasting(lasts)}`;
    }
  }
}

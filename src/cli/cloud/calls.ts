import { status } from '@grpc/grpc-js';
import type { CloudProvider } from '../../core/cloud/cloudProvider.ts';
import { groupMessage, identityOf, instanceMessage, optionsMessage, requestsOf, spanOf } from './conversions.ts';
import { nodeManifest } from './nodeManifest.ts';
import type { ProtoRequest } from './protocol.ts';
import { required, StatusError } from './statuses.ts';

type Call = (cloud: CloudProvider, request: ProtoRequest) => object | void;

/** The protocol's 15 calls, put to any `CloudProvider`. */
export const CALLS: Record<string, Call> = {
  Refresh: (cloud) => cloud.refresh(),
  Cleanup: (cloud) => cloud.cleanup(),
  NodeGroups: (cloud) => ({ nodeGroups: cloud.nodeGroups().map(groupMessage) }),
  NodeGroupForNode(cloud, { node }) {
    const group = cloud.nodeGroupForNode(identityOf(required(node, 'node')));
    return { nodeGroup: group ? groupMessage(group) : {} };
  },
  NodeGroupTargetSize: (cloud, { id = '' }) => ({ targetSize: cloud.targetSize(id) }),
  NodeGroupIncreaseSize: (cloud, { id = '', delta = 0 }) => cloud.increaseSize(id, delta),
  NodeGroupDecreaseTargetSize: (cloud, { id = '', delta = 0 }) => cloud.decreaseTargetSize(id, delta),
  NodeGroupDeleteNodes: (cloud, { id = '', nodes = [] }) => cloud.deleteNodes(id, nodes.map(identityOf)),
  NodeGroupNodes: (cloud, { id = '' }) => ({ instances: cloud.instances(id).map(instanceMessage) }),
  NodeGroupTemplateNodeInfo(cloud, { id = '' }) {
    const node = nodeManifest(cloud.templateNode(id), (string) => ({ string }));
    return { nodeInfo: node, nodeBytes: node };
  },
  NodeGroupGetOptions(cloud, { id = '', defaults }) {
    const given = required(defaults, 'defaults');
    const own = cloud.options(id);
    // Any answer would switch off a flag that an older client's message has no field for.
    if (!own) throw new StatusError(status.UNIMPLEMENTED, `group ${id} has no options of its own`);
    return { nodeGroupAutoscalingOptions: optionsMessage(given, own) };
  },
  PricingNodePrice: (cloud, request) => ({
    price: cloud.nodePrice(identityOf(required(request.node, 'node')), spanOf(request)),
  }),
  PricingPodPrice: (cloud, request) => ({
    price: cloud.podPrice(requestsOf(required(request.pod_bytes ?? request.pod, 'pod')), spanOf(request)),
  }),
  GPULabel: (cloud) => ({ label: cloud.gpuLabel() }),
  GetAvailableGPUTypes: (cloud) => ({ gpuTypes: Object.fromEntries(cloud.gpuTypes().map((type) => [type, {}])) }),
};

import { domainNoun, withoutPrefix } from '../../core/kube/labels.ts';
import { formatQuantity } from '../../core/kube/resources.ts';
import { describeTaint } from '../../core/kube/taints.ts';
import type { Cause } from '../../core/scheduler/verdict.ts';
import { listOf } from './amounts.ts';

type CauseOf<Type extends Cause['type']> = Extract<Cause, { type: Type }>;

const VOLUME_BADGES: Record<CauseOf<'volume'>['problem'], string> = {
  missing: 'claim missing',
  unbound: 'claim has no volume',
  elsewhere: 'volume is elsewhere',
  noneFree: 'no free volume',
  inUse: 'volume in use',
};

const VOLUME_SENTENCES: Record<CauseOf<'volume'>['problem'], (claim: string) => string> = {
  missing: (claim) => `The claim ${claim} does not exist.`,
  unbound: (claim) => `The claim ${claim} has no volume, and does not wait for a pod to get one.`,
  elsewhere: (claim) => `The volume of ${claim} cannot be reached from this node.`,
  noneFree: (claim) => `No volume for ${claim} is free on this node, and none can be made there.`,
  inUse: (claim) => `Another pod uses ${claim}, which allows only one.`,
};

/** `the label disk=ssd or nvme`. Null unless each unmet expression asks for a label to be there. */
export function missingLabels(unmet: readonly string[]): string | null {
  const labels = unmet.map((expression) => {
    const [, key, values] = /^(\S+) in \((.*)\)$/.exec(expression) ?? [];
    return values === undefined ? expression : `${key}=${values.replaceAll(',', ' or ')}`;
  });
  const isLabel = (expression: string) =>
    /^[^!\s]+( in \(.*\))?$/.test(expression) && !expression.startsWith('metadata.name');
  if (unmet.length === 0 || !unmet.every(isLabel)) return null;
  return `the ${labels.length === 1 ? 'label' : 'labels'} ${listOf(labels)}`;
}

function shortage({ resource, wanted, free }: CauseOf<'room'>['short'][number]): string {
  if (resource === 'pods') return 'The node holds as many pods as it may.';
  const exactly = (value: number) => (resource === 'cpu' ? String(value / 1000) : formatQuantity(resource, value));
  const left = free > 0 ? `only ${exactly(free)}` : 'none';
  return `The pod asks for ${exactly(wanted)} ${resource === 'cpu' ? 'CPU' : resource}, and the node has ${left} free.`;
}

/** A few words, for a badge on a node. */
export function shortCause(cause: Cause): string {
  switch (cause.type) {
    case 'cordoned':
      return 'cordoned';
    case 'taint':
      return `taint ${withoutPrefix(cause.taint.key)}`;
    case 'nodeAffinity':
      return `needs ${withoutPrefix(cause.unmet[0] ?? 'another node')}`;
    case 'port':
      return `port ${cause.port.port} taken`;
    case 'room': {
      const resources = cause.short.map(({ resource }) => withoutPrefix(resource)).filter((name) => name !== 'pods');
      return resources.length > 0 ? `not enough ${resources.join(', ')}` : 'too many pods';
    }
    case 'volume':
      return VOLUME_BADGES[cause.problem];
    case 'attachLimit':
      return `disks ${cause.attached + cause.wanted} > ${cause.limit}`;
    case 'missingLabel':
      return `no ${withoutPrefix(cause.key)} label`;
    case 'skew':
      return `skew ${cause.count + cause.self - cause.min} > ${cause.maxSkew}`;
    case 'affinity':
      return `no ${withoutPrefix(cause.selector) || 'other'} pod near`;
    case 'antiAffinity':
      return `${cause.theirs ? 'kept off by' : 'avoids'} ${withoutPrefix(cause.conflict)}`;
    case 'haRule':
      return cause.domain ? `HA rule: holds ${cause.members}` : 'HA rule';
  }
}

/** A sentence about one node. */
export function longCause(cause: Cause): string {
  switch (cause.type) {
    case 'cordoned':
      return 'The node is cordoned.';
    case 'taint':
      return `The pod does not tolerate the taint ${describeTaint(cause.taint)}.`;
    case 'nodeAffinity':
      return `The pod asks for a node with ${missingLabels(cause.unmet) ?? (cause.unmet.join(' and ') || 'other labels')}.`;
    case 'port':
      return `${withoutPrefix(cause.heldBy)} already holds host port ${cause.port.port}/${cause.port.protocol}.`;
    case 'room':
      return cause.short.map(shortage).join(' ');
    case 'volume':
      return VOLUME_SENTENCES[cause.problem](cause.claim);
    case 'attachLimit':
      return `The node can attach ${cause.limit} disks of ${cause.driver}. It has ${cause.attached}, and the pod brings ${cause.wanted}.`;
    case 'missingLabel':
      return `The node has no ${cause.key} label, which one of the pod's rules needs.`;
    case 'skew': {
      const { domain, count, self, min, maxSkew } = cause;
      const sum = [count, '+', self, '−', min, '=', count + self - min].join('\u00A0');
      return `The skew in ${domain} would be ${sum}, above maxSkew ${maxSkew}.`;
    }
    case 'affinity':
      return `The pod must share a ${domainNoun(cause.key)} with ${cause.selector ? `a pod that matches ${cause.selector}` : 'another pod'}, and there is none here.`;
    case 'antiAffinity': {
      const [other, noun] = [withoutPrefix(cause.conflict), domainNoun(cause.key)];
      return cause.theirs
        ? `The anti-affinity of ${other} keeps this pod out of its ${noun}.`
        : `The pod must not share a ${noun} with ${other}.`;
    }
    case 'haRule': {
      if (!cause.domain) return "TiDB's HA rule needs every member to have a data claim.";
      const holds = `${cause.domain} holds ${cause.members} ${cause.members === 1 ? 'member' : 'members'}`;
      return cause.cap === null
        ? `${holds}, and TiDB's HA rule takes an emptier place first.`
        : `${holds}, and TiDB's HA rule allows ${cause.cap}.`;
    }
  }
}

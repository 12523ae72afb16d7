import type { Difference } from '../../../core/karpenter/explain/podStory.ts';
import type { Why } from '../../../core/karpenter/explain/probe.ts';
import type { Dropped } from '../../../core/karpenter/solver/relaxation.ts';
import type { GroupType } from '../../../core/karpenter/topology/rules.ts';
import { domainNoun } from '../../../core/kube/labels.ts';
import { plural, someOf } from '../../wording/amounts.ts';

export const GROUP_WORDS: Record<GroupType, string> = {
  spread: 'spread',
  affinity: 'affinity',
  antiAffinity: 'anti-affinity',
  inverse: 'anti-affinity of other pods',
};

const NAMED_DOMAINS = 8;

/** The first few of `total` domains, and how many more there are. */
export const someDomains = (names: readonly string[], total = names.length): string =>
  someOf(names.slice(0, NAMED_DOMAINS), total);

export function whyWords(why: Why): string {
  switch (why.type) {
    case 'room':
      return 'no room';
    case 'ports':
      return 'its host port is taken';
    case 'attachLimit':
      return 'it can attach no more disks';
    case 'limits':
      return 'every type would pass the pool’s limits';
    case 'emptyPool':
      return 'no available type meets the pool’s requirements';
    case 'tooLarge':
      return 'no type is large enough';
    case 'noOffering':
      return 'no fitting type is available there';
    case 'noType':
      return 'no type meets the requirements';
    case 'taint':
      return `taint ${why.taint}`;
    case 'requirements':
      return `the pod asks for ${why.wanted}`;
    case 'volume':
      return `its volume needs ${why.wanted}`;
    case 'answer':
      return `the rules leave it no ${domainNoun(why.key)}`;
    case 'minValues':
      return `too few values of ${why.key} would be left`;
    case 'topology':
      return `the ${domainNoun(why.key)} ${GROUP_WORDS[why.group]} forbids it`;
  }
}

export function droppedWords({ kind, subject }: Dropped): string {
  switch (kind) {
    case 'requiredTerm':
      return `moves on from its node affinity term ${subject}`;
    case 'nodeAffinity':
      return `drops its preference for ${subject}`;
    case 'podAffinity':
      return `drops its preferred ${domainNoun(subject)} affinity`;
    case 'podAntiAffinity':
      return `drops its preferred ${domainNoun(subject)} anti-affinity`;
    case 'spread':
      return `drops its ScheduleAnyway ${domainNoun(subject)} spread`;
    case 'preferNoSchedule':
      return 'lets it tolerate PreferNoSchedule taints';
  }
}

export function differenceWords(difference: Difference): { title: string; text: string } {
  switch (difference.type) {
    case 'neverBinds':
      return {
        title: 'Karpenter never binds.',
        text: 'Its packing is a guess. kube-scheduler fills whichever node turns Ready first, and a pod left over costs another node.',
      };
    case 'preferences':
      return {
        title: 'To Karpenter, soft is nearly hard.',
        text: 'It treats this pod’s preferences as requirements until they fail, and buys nodes for them. To kube-scheduler they are only scores.',
      };
    case 'unseenDomains':
      return {
        title: 'Karpenter was never asked.',
        text: `It counts ${someDomains(difference.domains)}, where it could launch. kube-scheduler counts only a ${domainNoun(difference.key)} with a node, and found room. Set minDomains to make it wait.`,
      };
    case 'foreignDomains':
      return {
        title: `Karpenter counts a ${domainNoun(difference.key)} that it cannot launch in.`,
        text: `No pool that this pod may use reaches ${someDomains(difference.domains)}, yet it sets the minimum. Give the pod a node affinity for the ${domainNoun(difference.key)}s that it can use.`,
      };
    case 'hostMinimum':
      return {
        title: 'Karpenter’s hostname minimum is always 0.',
        text: `A new node could always be made, so it plans at most ${plural(difference.maxSkew, 'such pod')} for each. kube-scheduler takes the true minimum, and may stack more.`,
      };
    case 'oneDomain':
      return {
        title: `Karpenter tries only the emptiest ${domainNoun(difference.key)}.`,
        text: `That is ${difference.offered}, where it cannot launch. The spread would allow ${someDomains(difference.domains)} too, and kube-scheduler would use room there.`,
      };
  }
}

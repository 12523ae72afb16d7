import type { Commands } from '../commands.ts';
import type { Message } from '../read/message.ts';
import type { Observation, PastedLine } from '../types.ts';
import { AUTOSCALER_SIGNS } from './clusterAutoscaler.ts';
import { CONTROL_PLANE_SIGNS } from './controlPlane.ts';
import { karpenterErrorsIn, KARPENTER_SIGNS } from './karpenter.ts';
import type { Lead } from './sign.ts';

const SIGNS = [...CONTROL_PLANE_SIGNS, ...AUTOSCALER_SIGNS, ...KARPENTER_SIGNS];

/** Only this many characters of a line are matched against the signs. */
const LONGEST_LINE = 2000;

export interface LogReading {
  readonly observations: Observation[];
  readonly leads: Lead[];
  readonly unknown: PastedLine[];
}

/** A known line about another pod is passed over. */
export function readSigns(
  messages: readonly Message[],
  isOwn: (message: Message) => boolean,
  kubectl: Commands,
): LogReading {
  const observations = new Map<string, Observation>();
  const leads = new Map<string, { lead: Lead; rank: number }>();
  const unknown: PastedLine[] = [];
  const ranks = new Map<string, number>();
  for (const message of messages)
    for (const part of karpenterErrorsIn(message.text) ?? [message.text]) {
      const { file, line } = message;
      const text = part.slice(0, LONGEST_LINE);
      const rank = ranks.get(text) ?? SIGNS.findIndex(({ pattern }) => pattern.test(text));
      ranks.set(text, rank);
      const sign = SIGNS[rank];
      if (!sign) unknown.push({ file, line, text });
      if (!sign?.means || !isOwn(message)) continue;
      const groups = sign.pattern
        .exec(text)!
        .slice(1)
        .map((group: string | undefined) => group ?? '');
      const meaning = sign.means(...groups);
      const seen = observations.get(meaning) ?? { file, line, text, meaning, times: 0 };
      observations.set(meaning, { ...seen, times: seen.times + 1 });
      const lead = sign.lead?.(kubectl, ...groups);
      const key = lead?.key ?? lead?.title ?? '';
      if (lead && rank < (leads.get(key)?.rank ?? Infinity)) leads.set(key, { lead, rank });
    }
  return {
    observations: [...observations.values()],
    leads: [...leads.values()].sort((a, b) => a.rank - b.rank).map(({ lead }) => lead),
    unknown,
  };
}

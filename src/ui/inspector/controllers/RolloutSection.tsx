import type { WorkloadProgress } from '../../../core/controllers/explain/progress.ts';
import type { IntOrPercent } from '../../../core/kube/meta.ts';
import { Countdown } from '../../kit/Countdown.tsx';
import { Badge, Lead, Note, Section } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { Sums } from './Sums.tsx';
import { DelayList, share } from './words.tsx';

type Rollout = Extract<WorkloadProgress, { type: 'rollout' }>;

function summaryOf(rollout: Rollout): string {
  const { paused, clearing, stuck, old, oldTerminating, updated, replicas, ceiling, floor, available } = rollout;
  if (paused) return `The rollout is paused, with ${updated} of ${plural(replicas, 'pod')} new.`;
  if (clearing)
    return `With the Recreate strategy, no new pod is made until the ${plural(oldTerminating, 'old pod')} ${oldTerminating === 1 ? 'is' : 'are'} gone.`;
  if (old === 0)
    return `The old pods have gone, but only ${available} of ${plural(replicas, 'new pod')} ${available === 1 ? 'is' : 'are'} available.`;
  if (!stuck)
    return `${updated} of ${plural(replicas, 'pod')} ${updated === 1 ? 'is' : 'are'} new. More old pods go as new ones become available.`;
  const hindrance = rollout.refused ? 'can be created' : `may be added beyond ${ceiling} in all`;
  const growth = updated < replicas || rollout.refused ? `, and no new one ${hindrance}` : '';
  return `The rollout is stuck: no old pod may go until a new one is available, because ${floor} must stay up${growth}.`;
}

const rounded = (limit: IntOrPercent, replicas: number, direction: string) =>
  limit.percent ? `${share(limit)} of ${replicas}, rounded ${direction}` : '';

function Limits({ rollout }: { rollout: Rollout }) {
  const { replicas, maxSurge, maxUnavailable, surge, unavailable, ceiling, floor } = rollout;
  const { old, updated, available, updatedAvailable } = rollout;
  return (
    <Sums
      label="Rollout limits"
      rows={[
        ['maxSurge', rounded(maxSurge, replicas, 'up'), surge],
        ['Most pods', `${replicas} + ${surge}`, ceiling],
        ['Pods now', `${old} old + ${updated} new`, old + updated],
        ['maxUnavailable', rounded(maxUnavailable, replicas, 'down'), unavailable],
        ['Fewest available', `${replicas} − ${unavailable}`, floor],
        ['Available now', `${available - updatedAvailable} old + ${updatedAvailable} new`, available],
      ]}
    />
  );
}

export function RolloutSection({ rollout, folded }: { rollout: Rollout; folded?: boolean }) {
  const { stuck, strategy, timedOut, deadline, delays, delayed } = rollout;
  return (
    <Section title="Rollout" folded={folded} aside={stuck && <Badge tone="warn">Stuck</Badge>}>
      <Lead>{summaryOf(rollout)}</Lead>
      {strategy === 'RollingUpdate' && <Limits rollout={rollout} />}
      <DelayList delays={delays} delayed={delayed} />
      {timedOut && <Note>It has passed its progress deadline. Kubernetes reports that, but does not roll back.</Note>}
      {stuck && !timedOut && Number.isFinite(deadline) && (
        <Note>
          Kubernetes reports it as failed in <Countdown until={deadline} />, but does not roll back.
        </Note>
      )}
    </Section>
  );
}

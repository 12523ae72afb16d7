import { memo, type CSSProperties } from 'react';
import type { Ref } from '../../core/kube/meta.ts';
import type { PodView } from '../../core/simulation/view/types.ts';
import { lookStyle } from '../kit/looks.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { HANDLE, useLifted } from './drag/dragState.ts';
import { usePointed } from './guide.ts';
import styles from './PodChip.module.css';
import { describePod, podInitials, podState } from './podWords.ts';
import { selectPod, useSelected } from './selecting.ts';
import { verbsOnRightClick } from './verbs/openVerbs.ts';

export type ChipTraits = Pick<PodView, 'phase' | 'ready'> &
  Partial<Pick<PodView, 'outdated' | 'daemon' | 'nominatedNode'>> & { readonly flagged?: boolean };

export const useLook = (workload: Ref | undefined): number =>
  useRun(({ workloadByRef }) => workloadByRef.get(workload ?? '')?.look ?? 0);

/** The attributes that draw a pod. Its shape and colour are its workload's; its fill and marks are its state. */
export function podAppearance(traits: ChipTraits, look: number): { className?: string; style: CSSProperties } {
  const { outdated, daemon, nominatedNode, flagged } = traits;
  const attributes = {
    'data-state': podState(traits),
    'data-outdated': outdated || undefined,
    'data-daemon': daemon || undefined,
    'data-flag': flagged ? '!' : nominatedNode ? '→' : undefined,
  };
  return { className: styles.pod, style: lookStyle(look), ...attributes };
}

/** In a large cluster, the pods that the filters leave out stand back. */
function useAside(pod: PodView | undefined): boolean {
  return useView(
    ({ workload, allWorkloads, namespace }) =>
      pod !== undefined &&
      useRun.getState().large &&
      ((!allWorkloads && workload !== pod.workload) || (namespace !== null && !pod.key.startsWith(`${namespace}/`))),
  );
}

export const PodChip = memo(function PodChip({ podKey, first }: { podKey: string; first: boolean }) {
  const pod = useRun(({ pods }) => pods.get(podKey));
  const look = useLook(pod?.workload);
  const selected = useSelected(`Pod/${podKey}`);
  const lifted = useLifted('pod', podKey);
  const pointed = usePointed('pod', podKey);
  const aside = useAside(pod);
  if (!pod) return null;
  const description = describePod(pod);
  const initials = podInitials(pod);
  return (
    <button
      type="button"
      {...podAppearance({ ...pod, flagged: pod.breaks.length > 0 }, look)}
      {...HANDLE}
      tabIndex={first ? 0 : -1}
      data-pod={podKey}
      data-lifted={lifted}
      data-pointed={pointed}
      data-aside={aside || undefined}
      data-long={initials.length > 2 || undefined}
      aria-label={description}
      aria-pressed={selected}
      title={description}
      onClick={() => selectPod(podKey)}
      onContextMenu={verbsOnRightClick({ kind: 'pod', id: podKey })}
    >
      {initials}
    </button>
  );
});

/** The room that a Pending pod has been promised on a node. */
export function PodPromise({ podKey }: { podKey: string }) {
  const pod = useRun(({ pods }) => pods.get(podKey));
  const look = useLook(pod?.workload);
  if (!pod) return null;
  const description = `Room held for ${pod.name}`;
  return (
    <span {...podAppearance(pod, look)} data-promise role="img" aria-label={description} title={description}>
      {podInitials(pod)}
    </span>
  );
}

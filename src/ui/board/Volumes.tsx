import { Database } from 'lucide-react';
import type { CSSProperties } from 'react';
import { useShallow } from 'zustand/react/shallow';
import type { VolumeView } from '../../core/simulation/view/types.ts';
import { lookColour } from '../kit/looks.ts';
import { useRun } from '../state/run.ts';
import { amount, listOf } from '../wording/amounts.ts';
import styles from './cards.module.css';
import { useLook } from './PodChip.tsx';
import { selectPod } from './selecting.ts';

function reachOf({ node, zones }: VolumeView): string {
  if (node !== null) return `on ${node}`;
  return zones.length > 0 ? `in ${listOf(zones)}` : 'reachable from anywhere';
}

function Volume({ volume }: { volume: VolumeView }) {
  const pod = useRun(({ pods }) => pods.get(volume.pod ?? ''));
  const look = useLook(pod?.workload);
  const claim = volume.claim?.split('/')[1];
  const use = pod ? `mounted by ${pod.name}` : claim ? `kept for the claim ${claim}` : 'free';
  const description = `Volume ${volume.name}, ${amount('storage', volume.bytes)}, ${reachOf(volume)}, ${use}`;
  const common = {
    className: styles.volume,
    'data-volume': volume.name,
    'aria-label': description,
    title: description,
  };
  const content = (
    <>
      <Database aria-hidden />
      <span>{pod?.name ?? claim ?? 'free'}</span>
    </>
  );
  if (!pod)
    return (
      <span {...common} role="img">
        {content}
      </span>
    );
  return (
    <button
      type="button"
      {...common}
      style={{ '--look': lookColour(look) } as CSSProperties}
      onClick={() => selectPod(pod.key)}
    >
      {content}
    </button>
  );
}

/** The volumes that live in one place, each named after the pod that mounts it. */
export function Volumes({ where }: { where: (volume: VolumeView) => boolean }) {
  const volumes = useRun(useShallow((run) => run.volumes.filter(where)));
  if (volumes.length === 0) return null;
  return (
    <div className={styles.volumes}>
      {volumes.map((volume) => (
        <Volume key={volume.name} volume={volume} />
      ))}
    </div>
  );
}

import { Info } from 'lucide-react';
import { IconButton } from '../kit/Button.tsx';
import { Popover } from '../kit/Popover.tsx';
import { Note } from '../kit/text.tsx';
import { WorkloadMark } from '../kit/WorkloadMark.tsx';
import { useRun } from '../state/run.ts';
import styles from './Board.module.css';
import { podAppearance, type ChipTraits } from './PodChip.tsx';

const READY = { phase: 'Running', ready: true } as const;
const STATES: readonly (readonly [string, ChipTraits])[] = [
  ['Ready', READY],
  ['Pending', { phase: 'Pending', ready: false }],
  ['Starting', { phase: 'Starting', ready: false }],
  ['Not Ready', { phase: 'Running', ready: false }],
  ['Terminating', { phase: 'Terminating', ready: false }],
  ['Old revision', { ...READY, outdated: true }],
  ['Daemon pod', { ...READY, daemon: true }],
  ['Nominated', { phase: 'Pending', ready: false, nominatedNode: 'a node' }],
  ['Breaks a rule', { ...READY, flagged: true }],
];
const MOST_WORKLOADS = 10;

function Workloads() {
  const workloads = useRun((run) => run.workloads);
  return (
    <ul>
      {workloads.slice(0, MOST_WORKLOADS).map(({ ref, label, look }) => (
        <li key={ref}>
          <WorkloadMark look={look} /> {label}
        </li>
      ))}
    </ul>
  );
}

export function Legend() {
  return (
    <Popover label="Key to the board" trigger={<IconButton small icon={Info} label="Key to the board" />}>
      <div className={styles.legend}>
        <Workloads />
        <ul>
          {STATES.map(([name, traits]) => (
            <li key={name}>
              <span {...podAppearance(traits, 0)} /> {name}
            </li>
          ))}
        </ul>
        <Note>
          Drag a pod to a node, a zone or the tray, and a node by its name to another zone. By keyboard, Space picks up
          and drops, and the arrows move. Right-click anything for its menu.
        </Note>
      </div>
    </Popover>
  );
}

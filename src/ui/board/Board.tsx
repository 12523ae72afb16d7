import { useEffect } from 'react';
import { onDemand } from '../kit/onDemand.tsx';
import { useRun } from '../state/run.ts';
import styles from './Board.module.css';
import { Columns } from './Columns.tsx';
import { DragArea } from './drag/DragArea.tsx';
import { watchTravel } from './motion/travel.ts';
import { Ties } from './Ties.tsx';
import './tones.css';
import { Toolbar } from './Toolbar.tsx';
import { Tray } from './Tray.tsx';
import { useVerbs } from './verbs/openVerbs.ts';

const LargeBoard = onDemand(() => import('./large/LargeBoard.tsx'));
const VerbMenu = onDemand(() => import('./verbs/VerbMenu.tsx'));

function OpenVerbs() {
  const request = useVerbs((verbs) => verbs.request);
  return request && <VerbMenu key={`${request.subject.kind}/${request.subject.id}`} {...request} />;
}

export function Board() {
  const large = useRun((run) => run.large);
  const drawable = useRun(({ stateVersion }) => stateVersion > 0);
  useEffect(() => watchTravel(), []);
  if (!drawable) return <div className={styles.board} />;
  return (
    <>
      <DragArea className={styles.board} aria-label="Board" data-board>
        <Toolbar />
        <div className={styles.field}>
          <Tray />
          {large ? <LargeBoard /> : <Columns />}
          <Ties />
        </div>
      </DragArea>
      <OpenVerbs />
    </>
  );
}

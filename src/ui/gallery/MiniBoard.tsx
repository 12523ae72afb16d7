import type { Few, PodSketch, Sketch } from '../../core/analysis/sketch.ts';
import { classes } from '../kit/classes.ts';
import { lookStyle } from '../kit/looks.ts';
import { plural } from '../wording/amounts.ts';
import styles from './MiniBoard.module.css';

function Pods({ pods: { shown, more } }: { pods: Few<PodSketch> }) {
  return (
    <span className={styles.pods}>
      {shown.map(({ look, ready }, index) => (
        <i key={index} data-ready={ready || undefined} style={lookStyle(look)} />
      ))}
      {more > 0 && `+${more}`}
    </span>
  );
}

/** A board as a picture. `bare` leaves the words out, for a thumbnail. */
export function MiniBoard({ sketch: { zones, pending }, bare = false }: { sketch: Sketch; bare?: boolean }) {
  const waiting = pending.shown.length + pending.more;
  const summary = [
    ...zones.map(({ name, pods }) => `${name || 'no zone'}: ${plural(pods, 'pod')}`),
    `${waiting} Pending`,
  ].join(', ');
  return (
    <span className={classes(styles.board, bare && styles.bare)} role="img" aria-label={summary}>
      <span className={styles.tray}>
        {!bare && `Pending ${waiting}`}
        <Pods pods={pending} />
      </span>
      <span className={styles.zones}>
        {zones.map(({ name, pods, faulty, nodes }) => (
          <span key={name} className={styles.zone} data-faulty={faulty || undefined}>
            {!bare && (
              <b>
                <span>
                  {name || 'no zone'}
                  {faulty && ' ⚠'}
                </span>{' '}
                {pods}
              </b>
            )}
            {nodes.shown.map((node) => (
              <span key={node.name} className={styles.node} data-state={node.state}>
                {!bare && (
                  <small>
                    {node.name}
                    {node.state !== 'ready' && ` · ${node.state}`}
                  </small>
                )}
                <Pods pods={node.pods} />
              </span>
            ))}
            {nodes.more > 0 && !bare && <small>and {plural(nodes.more, 'more node')}</small>}
          </span>
        ))}
      </span>
    </span>
  );
}

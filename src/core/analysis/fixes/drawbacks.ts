import { firstOfEach } from '../../kube/groupBy.ts';
import type { Ref } from '../../kube/meta.ts';
import { GRADES, type Grade, type Stress } from '../../kube/stress.ts';
import type { Survival, SurvivalCell } from '../survival.ts';

type CellFigures = Pick<SurvivalCell, 'grade' | 'lowestReady'>;

/** A cell of the survival matrix that a fix makes worse. */
export interface Drawback {
  readonly workload: Ref;
  readonly stress: Stress;
  readonly before: CellFigures;
  readonly after: CellFigures;
}

/** A dip that recovers is no worse than none, unless it goes lower. */
const severityOf = (grade: Grade) => Math.max(GRADES.indexOf(grade), GRADES.indexOf('dips'));

const worstFirst = (a: CellFigures, b: CellFigures) =>
  severityOf(b.grade) - severityOf(a.grade) || a.lowestReady - b.lowestReady;

/** A fix moves pods between nodes and zones, so only the worst case of each type of stress can be compared. */
function casesOf({ rows, stresses }: Survival, workload: Ref) {
  const cells = rows.find((row) => row.workload === workload && row.size === 'current')?.cells ?? [];
  const cases = stresses.flatMap((stress, column) => (cells[column] ? [{ stress, ...cells[column] }] : []));
  return firstOfEach(cases.sort(worstFirst), ({ stress }) => stress.type);
}

const figuresOf = ({ grade, lowestReady }: CellFigures): CellFigures => ({ grade, lowestReady });

/** Worst first. When only some nodes were tried, a node's loss counts only for the `involved` workloads: others are hit by chance. */
export function drawbacksOf(before: Survival, after: Survival, involved: readonly Ref[]): Drawback[] {
  const drawbacks = [...new Set(after.rows.map(({ workload }) => workload))].flatMap((workload) => {
    const sampled = before.nodesLeftOut + after.nodesLeftOut > 0 && !involved.includes(workload);
    const earlier = casesOf(before, workload).filter(({ stress }) => !sampled || stress.type !== 'nodeLoss');
    return casesOf(after, workload).flatMap((is) => {
      const was = earlier.find(({ stress }) => stress.type === is.stress.type);
      // A workload that had nothing Ready had nothing to lose.
      const worse =
        was && was.before > 0 && (is.lowestReady < was.lowestReady || severityOf(is.grade) > severityOf(was.grade));
      return worse ? [{ workload, stress: is.stress, before: figuresOf(was), after: figuresOf(is) }] : [];
    });
  });
  return drawbacks.sort((a, b) => worstFirst(a.after, b.after));
}

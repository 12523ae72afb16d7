import type { GroupComparison } from '../../../core/autoscaler/explain/similarity.ts';
import { describeDissimilarity } from '../../../core/kube/dissimilarity.ts';
import { Note } from '../../kit/text.tsx';
import { plural } from '../../wording/amounts.ts';
import { VerdictTable } from '../scheduler/Reasons.tsx';

const DIFFERENCES_SHOWN = 3;
const GROUPS_SHOWN = 6;

function comparisonText({ differences }: GroupComparison): string {
  const more = differences.length - DIFFERENCES_SHOWN;
  const shown = differences.slice(0, DIFFERENCES_SHOWN).map(describeDissimilarity);
  return [...shown, ...(more > 0 ? [`And ${plural(more, 'more difference')}.`] : [])].join(' ') || 'Similar.';
}

/** Why each other group does or does not share the scale-ups of `group`. */
export function Similarity({ group, comparisons }: { group: string; comparisons: readonly GroupComparison[] }) {
  const reasons = comparisons
    .slice(0, GROUPS_SHOWN)
    .map((each) => ({ of: `NodeGroup/${each.group}`, text: comparisonText(each), ok: each.differences.length === 0 }));
  return (
    <>
      <Note>
        Only similar groups share a scale-up. This is {group} against{' '}
        {comparisons.length > GROUPS_SHOWN ? `the nearest ${GROUPS_SHOWN} of ${comparisons.length}` : 'the others'}:
      </Note>
      <VerdictTable label={`${group} against the other groups`} reasons={reasons} />
    </>
  );
}

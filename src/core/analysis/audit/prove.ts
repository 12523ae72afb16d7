import type { Ref } from '../../kube/meta.ts';
import type { Scenario } from '../../kube/scenario.ts';
import { isAtLeast } from '../../kube/severity.ts';
import type { Millis } from '../../kube/time.ts';
import { withSeed } from '../../simulation/report.ts';
import type { Move } from '../fixes/move.ts';
import { patchText } from '../fixes/patchText.ts';
import { editedText } from '../fixes/editedText.ts';
import type { Fix } from '../fixes/search.ts';
import { editOfText, subjectOf, whyNoSubject } from '../fixes/subject.ts';
import { QuestionError, scenarioOf, seedsOf } from '../runner.ts';
import { contextOf } from './audit.ts';
import { weigh, type Ranked } from './rank.ts';
import type { AuditContext, Rule } from './rule.ts';
import { RULES } from './rules.ts';

export interface ProofOptions {
  readonly rule: string;
  /** The workload, or other object, to cure. */
  readonly object: Ref;
  readonly at?: Millis;
}

export interface ProvedFix extends Pick<Fix, 'title' | 'caution' | 'edit' | 'patch'> {
  /** When to make the edit. */
  readonly at: Millis;
  /** When the cluster has settled with it. */
  readonly curedBy: Millis;
  /** The titles of the milder findings that it brings. */
  readonly brings: readonly string[];
}

export interface Proof {
  /** Null when no change that was tried works. */
  readonly fix: ProvedFix | null;
  readonly tried: number;
  readonly seeds: number;
  /** What could not be tried, and why. */
  readonly notTried: string | null;
}

const SEEDS = 3;
const MOST_TRIED = 12;

const hitsOf = (context: AuditContext, rules: readonly Rule[]): Ranked[] =>
  rules.flatMap(({ name, find }) => find(context).map((hit) => weigh(name, hit)));

const readyOf = ({ placements }: AuditContext, object: Ref) =>
  placements.find(({ ref }) => ref === object)?.ready.length ?? 0;

/**
 * Makes each of a finding's changes in turn, and audits the result. A change is proved if the finding is gone in every
 * seed, the workload has lost no Ready pod, and it has no new finding that is as bad.
 */
export function proveFix(
  text: string,
  { rule: name, object, at = 0 }: ProofOptions,
  onTry?: (tried: number) => void,
): Proof {
  const scenario = scenarioOf(text);
  const before = contextOf(scenario, at);
  const { now } = before.cluster;
  const rule = RULES.filter((each) => each.name === name);
  const isOwn = (ranked: Ranked) => ranked.object === object;
  const target = hitsOf(before, rule).find(isOwn);
  if (!target) throw new QuestionError(`${object} has no finding of the rule ${name}.`);
  let known: ReadonlySet<string> | undefined;
  const keyOf = (ranked: Ranked) => `${ranked.rule} ${ranked.object}`;

  function judge(edited: Scenario): Pick<ProvedFix, 'curedBy' | 'brings'> | null {
    const runs: AuditContext[] = [];
    for (const seed of seedsOf(edited, SEEDS)) {
      const after = contextOf(withSeed(edited, seed), now);
      if (readyOf(after, object) < readyOf(before, object) || hitsOf(after, rule).some(isOwn)) return null;
      runs.push(after);
    }
    const [after = before] = runs;
    // Other workloads' hits shift with any change of placement, so only this one's say something of the fix.
    const own = hitsOf(after, RULES).filter(isOwn);
    const brought = own.filter((ranked) => !(known ??= new Set(hitsOf(before, RULES).map(keyOf))).has(keyOf(ranked)));
    if (brought.some(({ severity }) => isAtLeast(severity, target?.severity ?? 'low'))) return null;
    return { curedBy: after.cluster.now, brings: brought.map(({ hit }) => hit.title) };
  }

  const { workload, moves } = target.hit;
  const subjects = workload ? subjectOf(text, before.cluster, workload.ref) : [];
  const mildestFirst = (a: Move, b: Move) => Number(a.lastResort ?? false) - Number(b.lastResort ?? false);
  let tried = 0;
  for (const move of (moves?.(subjects, text) ?? []).sort(mildestFirst)) {
    const edit = editOfText(move.edit, subjects);
    const edited = editedText(text, edit, now);
    if (edited === null) continue;
    tried++;
    onTry?.(tried);
    const verdict = judge(scenarioOf(edited));
    if (verdict) {
      const fix = {
        title: move.title,
        caution: move.caution ?? null,
        edit,
        at: now,
        patch: patchText(text, edit, now),
        ...verdict,
      };
      return { fix, tried, seeds: SEEDS, notTried: null };
    }
    if (tried === MOST_TRIED) break;
  }
  return {
    fix: null,
    tried,
    seeds: SEEDS,
    notTried: workload && subjects.length === 0 ? whyNoSubject(workload.ref) : null,
  };
}

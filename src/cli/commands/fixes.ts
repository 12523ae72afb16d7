import type { Drawback } from '../../core/analysis/fixes/drawbacks.ts';
import type { Fix, FixSearch } from '../../core/analysis/fixes/search.ts';
import type { Trouble } from '../../core/analysis/fixes/trouble.ts';
import { counted } from '../../core/analysis/words.ts';
import { isNamed } from '../../core/kube/spellings.ts';
import { describeStress } from '../../core/kube/stress.ts';
import { formatClock, SECOND, type Millis } from '../../core/kube/time.ts';
import { joinFiles } from '../../core/scenario/joinFiles.ts';
import type { SoFar } from '../interruption.ts';
import { duration } from '../options.ts';
import { seedsOption } from '../questionOptions.ts';
import { scenarioCommand } from '../scenarioCommand.ts';

/** Each is a search of its own, so a cluster with many has only its first ones searched. */
const TROUBLES_SEARCHED = 10;

const BRIEF =
  'In a cluster this large, what a fix makes worse is tried only for the workloads in trouble; --all-drawbacks tries all.';

const WORDS: Record<Trouble['type'], string> = {
  pending: 'has Pending pods',
  refused: 'has pods that cannot be created',
  disk: 'waits for a disk on another node',
  rollout: 'is stuck in a rollout',
  short: 'is short of its load',
  skew: 'is skewed',
  drain: 'is stuck in a drain',
  kept: 'is kept',
  oversized: 'is larger than its pods need',
};

const subjectOf = (trouble: Trouble) => ('workload' in trouble ? trouble.workload : `Node/${trouble.node}`);

type Proved = Pick<Fix, 'title' | 'caution' | 'extraCostPerHour' | 'extraNodes' | 'shortSeconds'>;

const provedLines = ({ title, caution, extraCostPerHour, extraNodes, shortSeconds }: Proved) => [
  '',
  `* ${title}`,
  ...(shortSeconds ? [`  It only helps: ${Math.ceil(shortSeconds)}s short are left.`] : []),
  ...(caution ? [`  ${caution}`] : []),
  `  Extra nodes: ${extraNodes}. Extra cost an hour: ${extraNodes !== 0 && extraCostPerHour === 0 ? 'unknown' : extraCostPerHour}.`,
];

const patchLines = ({ patch }: Pick<Fix, 'patch'>) =>
  patch
    .trimEnd()
    .split('\n')
    .map((line) => `      ${line}`);

const drawbackLine = ({ workload, stress, before, after }: Drawback) =>
  `  Worse in ${describeStress(stress)}: ${workload} goes from ${before.grade} with ${before.lowestReady} Ready to ${after.grade} with ${after.lowestReady}.`;

function verdictOf({ tried, seeds, judgedAt, fixes }: FixSearch): string {
  const cures = fixes.filter(({ shortSeconds }) => !shortSeconds);
  const best = cures.length > 1 ? ` Try first: ${cures[0]?.title}.` : '';
  return `Of ${counted(tried, 'change')} tried, ${cures.length} cured it in all ${counted(seeds, 'seed')} by ${formatClock(judgedAt)}.${best}`;
}

/** A search's lines only grow as it goes on, so that they can be printed as they come. */
function searchLines(search: FixSearch): string[] {
  const { trouble, found, notTried, underWay } = search;
  return [
    `${subjectOf(trouble)} ${WORDS[trouble.type]}.`,
    ...found.flatMap((fix) => [...provedLines(fix), ...patchLines(fix), ...fix.drawbacks.map(drawbackLine)]),
    ...(underWay?.proved ? [...provedLines(underWay.proved), ...patchLines(underWay.proved)] : []),
    ...(underWay ? [] : [...(found.length > 0 ? [''] : []), verdictOf(search), ...notTried, '']),
  ];
}

interface Answer {
  readonly at: Millis;
  /** Undefined for one that has found nothing yet. */
  readonly searches: readonly (FixSearch | undefined)[];
  readonly troubles: readonly Trouble[];
}

const notSearchedIn = ({ troubles, searches }: Answer) =>
  troubles.filter((_, index) => !searches[index]).map(subjectOf);

export const fixesCommand = scenarioCommand('fixes', {
  async answer(
    { files },
    {
      at: asked,
      for: wanted,
      seeds,
      allDrawbacks,
    }: { at?: Millis; for?: string; seeds?: number; allDrawbacks?: boolean },
    soFar: SoFar<Answer>,
  ) {
    const [{ searchEach }, { allTroubles }, { scenarioOf }, { sharedRun }] = await Promise.all([
      import('../searchEach.ts'),
      import('../../core/analysis/fixes/trouble.ts'),
      import('../../core/analysis/runner.ts'),
      import('../../core/analysis/sharedRuns.ts'),
    ]);
    const text = joinFiles(files);
    const scenario = scenarioOf(text);
    const at = asked ?? scenario.settings.duration;
    const troubles = allTroubles(sharedRun(scenario, at, at)).filter(
      (trouble) => wanted === undefined || isNamed(subjectOf(trouble), wanted),
    );
    const searches = await searchEach(
      text,
      troubles.slice(0, TROUBLES_SEARCHED).map((trouble) => ({ trouble, at, seeds, allDrawbacks })),
      (each) => soFar(() => ({ at, troubles, searches: each })),
    );
    return { at, troubles, searches };
  },
  json: (answer) => ({
    at: answer.at / SECOND,
    troubles: answer.searches.flatMap((search) => {
      if (!search) return [];
      const { trouble, tried, seeds, notTried, judgedAt, endsAt, fixes, isBrief } = search;
      return {
        object: subjectOf(trouble),
        type: trouble.type,
        tried,
        seeds,
        notTried,
        judgedAt: judgedAt / SECOND,
        endsAt: endsAt === null ? null : endsAt / SECOND,
        briefDrawbacks: isBrief,
        fixes: fixes.map(({ edit: _edit, curedBy: _curedBy, ...fix }) => fix),
      };
    }),
    notSearched: notSearchedIn(answer),
  }),
  settled({ searches }) {
    const open = searches.findIndex((search) => !search || search.underWay);
    return searches.slice(0, open < 0 ? undefined : open + 1).flatMap((search) => (search ? searchLines(search) : []));
  },
  describe(answer) {
    const [{ at, troubles, searches }, notSearched] = [answer, notSearchedIn(answer)];
    const cutShort = ({ underWay }: FixSearch) =>
      underWay
        ? [...(underWay.proved ? ['  What it makes worse was not tried.'] : []), '', 'This search did not finish.', '']
        : [];
    return [
      ...(troubles.length === 0 ? [`Nothing is Pending, stuck, skewed or kept at ${formatClock(at)}.`] : []),
      ...searches.flatMap((search) => (search ? [...searchLines(search), ...cutShort(search)] : [])),
      ...(searches.some((search) => search?.isBrief && search.found.length > 0) ? [BRIEF] : []),
      ...(notSearched.length > 0 ? [`Not searched; name one with --for: ${notSearched.join(', ')}`] : []),
    ];
  },
})
  .description('search for small changes that cure what is Pending, stuck, skewed, kept or short of its load')
  .option('--at <duration>', 'look at this time instead of the scenario’s end', duration)
  .option('--for <ref>', 'only this workload or node, as Kind/name')
  .option('--all-drawbacks', 'in a large cluster, try what a fix makes worse for every workload, which is slower')
  .addOption(seedsOption());

import type { Migration } from '../../core/analysis/toPool/migration.ts';
import type { Conversion } from '../../core/analysis/toPool/toPool.ts';
import { counted } from '../../core/analysis/words.ts';
import type { Millis } from '../../core/kube/time.ts';
import { joinFiles } from '../../core/scenario/joinFiles.ts';
import { InputError } from '../failure.ts';
import { table } from '../layout.ts';
import { duration } from '../options.ts';
import { replacementTables } from '../replacementTables.ts';
import { scenarioCommand } from '../scenarioCommand.ts';

interface Options {
  readonly at?: Millis;
  readonly scenario?: boolean;
}

type Answer = Migration & Pick<Conversion, 'unprotected' | 'oldLabelUsers'>;

const LOST = {
  safeToEvict: 'safe-to-evict',
  noController: 'having no controller',
  localStorage: 'local storage',
  scaleDownDisabled: 'scale-down-disabled',
};

function describe(answer: Answer, { scenario }: Options): string[] {
  if (scenario) return answer.text.trimEnd().split('\n');
  const { cost, nodesBefore, nodesAfter, pendingBefore, pendingAfter, unprotected, oldLabelUsers } = answer;
  return [
    `${counted(nodesBefore, 'node')} and ${counted(pendingBefore, 'Pending pod')} before the move; ${nodesAfter} and ${pendingAfter} after.`,
    cost
      ? `Cost an hour: ${cost.before} before, at most ${cost.highest} during, and ${cost.after} after. Without the move it ends at ${cost.withoutMove}.`
      : 'The cost is unknown, since a node has no price. Give its group a pricePerHour, or its type one under prices.',
    ...replacementTables(answer.retirements),
    ...table(
      ['NO LONGER KEEPS ITS NODE', 'BY'],
      unprotected.map(({ object, protection }) => [object, LOST[protection]]),
    ),
    ...table(
      ['SELECTS AN OLD GROUP', 'BY'],
      oldLabelUsers.map(({ object, keys }) => [object, keys.join(', ')]),
    ),
  ];
}

export const migrateCommand = scenarioCommand('migrate', {
  async answer({ files }, { at }: Options): Promise<Answer> {
    const [{ migrate }, { describeConversion }] = await Promise.all([
      import('../../core/analysis/toPool/migration.ts'),
      import('../../core/analysis/toPool/toPool.ts'),
    ]);
    const text = joinFiles(files);
    const { pools, prices, unprotected, oldLabelUsers } = describeConversion(text);
    if (pools.length === 0) throw new InputError('There is no node group to move from.');
    const listed = prices.map(({ pricePerHour }) => pricePerHour);
    return { unprotected, oldLabelUsers, ...migrate(text, listed, at) };
  },
  describe,
})
  .description('play the move from node groups to Karpenter, with the cost before, during and after')
  .option('--at <duration>', 'when the move begins (default: 5m)', duration)
  .option('--scenario', 'print the scenario that plays the move instead, to edit or to open in the page');

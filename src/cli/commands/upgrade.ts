import { Option } from 'commander';
import type { UpgradeChange, UpgradeOptions } from '../../core/analysis/upgrade/upgrade.ts';
import { counted } from '../../core/analysis/words.ts';
import { KUBERNETES_VERSIONS, UPGRADE_SCOPE } from '../../core/kube/versions.ts';
import { joinFiles } from '../../core/scenario/joinFiles.ts';
import { INDENT, firstOf, wrapped } from '../layout.ts';
import { scenarioCommand } from '../scenarioCommand.ts';

const EFFECTS_SHOWN = 5;

const changeLines = ({ version, title, meaning, simulated, effects }: UpgradeChange) => [
  '',
  `${version}  ${title}${simulated ? '' : ' (not simulated)'}`,
  ...wrapped(meaning),
  ...firstOf(effects, EFFECTS_SHOWN, ({ object, what, before, after }) => [
    `${INDENT}${object ? `${object}, ` : ''}${what}`,
    `${INDENT}  before: ${before}`,
    `${INDENT}  after:  ${after}`,
  ]),
];

export const upgradeCommand = scenarioCommand('upgrade', {
  async answer({ files }, options: UpgradeOptions) {
    const [{ upgrade }, { threadedRunner }] = await Promise.all([
      import('../../core/analysis/upgrade/upgrade.ts'),
      import('../threadedRunner.ts'),
    ]);
    return upgrade(joinFiles(files), options, threadedRunner());
  },
  describe: ({ from, to, changes, untouched }) => [
    `From Kubernetes ${from} to ${to}, this scenario is touched by ${changes.length} of ${counted(changes.length + untouched.length, 'change')}.`,
    ...changes.flatMap(changeLines),
    '',
    ...wrapped(UPGRADE_SCOPE, ''),
  ],
})
  .description('list the differences between two Kubernetes versions that touch the scenario')
  .addOption(
    new Option('--from <version>', 'the version to start from (default: the scenario’s)').choices(KUBERNETES_VERSIONS),
  )
  .addOption(new Option('--to <version>', 'the version to go to (default: the next)').choices(KUBERNETES_VERSIONS));

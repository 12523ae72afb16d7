import { Command, Option } from 'commander';
import { QuestionError } from '../../core/analysis/questionError.ts';
import { diagnosisText } from '../diagnosisText.ts';
import { printJson } from '../json.ts';
import { baseOption } from '../questionOptions.ts';
import { refuse } from '../scenarioCommand.ts';
import { problemWith, readFiles } from '../sources.ts';
import { print } from '../terminal.ts';

interface Options {
  readonly pod?: string;
  readonly scenario?: boolean;
  readonly each?: boolean;
  readonly json?: boolean;
  readonly base: string;
}

async function diagnoseFiles(names: readonly string[], options: Options): Promise<void> {
  const [file = '-'] = names;
  const { files, errors } = await readFiles(names);
  if (errors.length > 0) return refuse(file, errors, options);
  const { diagnose } = await import('../../core/diagnosis/diagnose.ts');
  try {
    const diagnosis = diagnose(files, options);
    if (options.json) return printJson({ file, ...diagnosis });
    if (!options.scenario)
      return print([...(options.each ? ['', `== ${file}`] : []), ...diagnosisText(diagnosis, options.base)]);
    if (!diagnosis.board) throw new QuestionError('A scenario needs the whole output of `kubectl describe nodes`.');
    print(diagnosis.board.scenario.trimEnd().split('\n'));
  } catch (error) {
    if (!(error instanceof QuestionError)) throw error;
    await refuse(file, [problemWith(file, error.message)], options);
  }
}

export const diagnoseCommand = new Command('diagnose')
  .description('say why a pod is Pending, from kubectl describe, events, or an autoscaler’s log')
  .argument('<file...>', 'texts that are read together; - is standard input')
  .option('--pod <namespace/name>', 'the pod to diagnose, instead of the one that was refused last')
  .addOption(new Option('--scenario', 'print the described pods and nodes as a scenario').conflicts(['json', 'each']))
  .option('--each', 'diagnose each file on its own')
  .option('--json', 'print one line of JSON for each diagnosis')
  .addOption(baseOption())
  .action(async (names: string[], options: Options) => {
    for (const group of options.each ? names.map((name) => [name]) : [names]) await diagnoseFiles(group, options);
  });

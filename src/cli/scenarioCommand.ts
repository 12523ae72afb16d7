import { Command, Option } from 'commander';
import { QuestionError } from '../core/analysis/questionError.ts';
import { EditRefused } from '../core/scenario/edits/edit.ts';
import { LimitError } from '../core/kube/limits.ts';
import { lacksNodes } from '../core/scenario/lacksNodes.ts';
import type { Loaded, Problem, SourceFile } from '../core/scenario/loadResult.ts';
import { junit } from './ci/junit.ts';
import { markdown } from './ci/markdown.ts';
import { refusedSuite, type Suite } from './ci/results.ts';
import { sarif } from './ci/sarif.ts';
import { BAD_INPUT, InputError } from './failure.ts';
import { exitInterrupted, untilInterrupted, type SoFar } from './interruption.ts';
import { printJson } from './json.ts';
import { namespaceName } from './options.ts';
import { filesNamed, loadFiles, printProblems, problemWith } from './sources.ts';
import { clearProgress, print, printError, showPreview } from './terminal.ts';

const CI_FORMATS = { markdown, junit, sarif };

type Input = Loaded & { readonly files: readonly SourceFile[] };

interface CommonOptions {
  readonly format?: 'text' | 'json' | keyof typeof CI_FORMATS;
  readonly namespace?: string;
  readonly json?: boolean;
  readonly each?: boolean;
  readonly starter?: boolean;
}

/** A question that is put to a scenario. */
interface Question<Options, Answer> {
  /** What becomes of the starter cluster when workloads come with no nodes. By default it is offered. */
  readonly starter?: 'taken' | 'unmentioned';
  /** Import the simulator in here, so that the other commands start without it. */
  answer(input: Input, options: Options, soFar: SoFar<Answer>): Answer | Promise<Answer>;
  /** What `--json` prints, where that is not the answer itself. */
  json?(answer: Answer): object;
  /** The lines that a person reads. */
  describe(answer: Answer, options: Options): readonly string[];
  /** Of an unfinished answer's lines, the first ones, which will not change. They are printed at once. */
  settled?(soFar: Answer): readonly string[];
  /** False keeps a terminal from showing the head of the unfinished answer. */
  readonly previews?: false;
  /** The answer as CI reads it. With this the command takes `--format`. */
  suite?(answer: Answer, input: Input, options: Options): Promise<Omit<Suite, 'file'>>;
}

const STARTER_OFFER =
  'There are no nodes. Add --starter for a three-zone cluster that is made to suit these workloads.';

export async function refuse(file: string, errors: readonly Problem[], { json }: CommonOptions): Promise<void> {
  process.exitCode = BAD_INPUT;
  if (json) await printJson({ file, errors });
  else printProblems(errors, 'error');
}

const formatOf = ({ format = 'text' }: CommonOptions) =>
  format === 'text' || format === 'json' ? null : CI_FORMATS[format];

const PREVIEW_EVERY_MS = 500;
const CUT_SHORT = 'Interrupted: this is only what was known by then.';

/** Prints a person's lines as they come, and `rest` those that are left. */
function linesAsTheyCome<Options, Answer>(
  question: Question<Options, Answer>,
  options: Options,
  heading: readonly string[],
) {
  let [printed, previewedAt] = [0, performance.now()];
  const printNew = (lines: readonly string[]) => {
    const fresh = [...heading, ...lines].slice(printed);
    printed += fresh.length;
    if (fresh.length > 0) print(fresh);
  };
  return {
    step(soFar: () => Answer): void {
      if (question.settled) return printNew(question.settled(soFar()));
      if (question.previews === false || !process.stderr.isTTY || performance.now() - previewedAt < PREVIEW_EVERY_MS)
        return;
      showPreview(question.describe(soFar(), options));
      previewedAt = performance.now();
    },
    rest: (answer: Answer) => printNew(question.describe(answer, options)),
  };
}

/** Prints the answer, unless it is for CI, whose one document holds every scenario. */
async function ask<Options, Answer>(
  question: Question<Options, Answer>,
  names: readonly string[],
  options: Options & CommonOptions,
): Promise<Suite | void> {
  const [file = '-'] = names;
  const refused = async (errors: readonly Problem[]) => {
    await refuse(file, errors, options);
    return refusedSuite(file, errors);
  };
  const { files, result: given } = await loadFiles(names, options.namespace);
  if (!given.ok) return refused(given.errors);
  let result = { ...given, files };
  if (options.starter ?? (question.starter === 'taken' && lacksNodes(given.scenario)))
    result = (await import('../core/scenario/import/withStarter.ts')).withStarter(result);
  try {
    const isForPerson = !options.json && !formatOf(options);
    const lines = isForPerson ? linesAsTheyCome(question, options, options.each ? ['', `== ${file}`] : []) : null;
    const { answer, interrupted } = await untilInterrupted<Answer>((keep) =>
      question.answer(result, options, (soFar) => {
        keep(soFar);
        lines?.step(soFar);
      }),
    );
    clearProgress();
    if (answer !== undefined) {
      lines?.rest(answer);
      if (options.json)
        await printJson({ file, ...(question.json?.(answer) ?? answer), interrupted, warnings: result.warnings });
      if (interrupted && lines) print([CUT_SHORT]);
    }
    if (interrupted) return await exitInterrupted();
    if (options.json) return;
    printProblems(result.warnings, 'warning');
    if (!question.starter && lacksNodes(result.scenario) && !result.loaded.has('NodePool')) printError(STARTER_OFFER);
    if (formatOf(options) && question.suite) return { file, ...(await question.suite(answer, result, options)) };
  } catch (error) {
    if (!(
      error instanceof LimitError ||
      error instanceof InputError ||
      error instanceof QuestionError ||
      error instanceof EditRefused
    ))
      throw error;
    return refused([problemWith(file, error.message)]);
  }
}

/** A command with what all that read scenarios share: files, `--each`, `--json`, warnings and the exit status. */
export function scenarioCommand<Options extends object, Answer extends object>(
  name: string,
  question: Question<Options, Answer>,
): Command {
  const command = new Command(name)
    .argument('<file...>', 'YAML or JSON files, or folders of them, that form one scenario; - is standard input')
    .option('-n, --namespace <name>', 'the namespace of objects and references that name none', namespaceName)
    .option('--starter', 'add the nodes, storage classes and priority classes that the workloads lack')
    .option('--no-starter', 'add none of them')
    .option('--each', 'take each file as a scenario of its own')
    .option('--json', 'print one line of JSON for each scenario')
    .action(async (given: string[], flags: Options & CommonOptions) => {
      const options = flags.format === 'json' ? { ...flags, json: true } : flags;
      const names = await filesNamed(given);
      const suites: Suite[] = [];
      for (const group of options.each ? names.map((file) => [file]) : [names]) {
        const suite = await ask(question, group, options);
        if (suite) suites.push(suite);
      }
      const format = formatOf(options);
      if (format) print(format(name, suites));
    });
  const formats = new Option('--format <format>', 'print for a person, a pull request’s comment, or a CI system')
    .choices(['text', 'json', ...Object.keys(CI_FORMATS)])
    .conflicts('json');
  return question.suite ? command.addOption(formats) : command;
}

import { arrivalOf } from '../core/analysis/arrival.ts';
import { loadWith } from '../core/analysis/runner.ts';
import { LIMITS } from '../core/kube/limits.ts';
import { importFiles, type Import, type ImportChoices, type ImportPlan } from '../core/scenario/import/importFiles.ts';
import type { Refused, SourceFile } from '../core/scenario/loadResult.ts';

export type Read = Omit<Import, 'plan'>;

/** A plan without its bulk, which stays in the worker until it is taken. */
export type Preview = Omit<ImportPlan, 'text' | 'loader' | 'scenario' | 'arrivals'>;

type Report = (share: number) => void;

// It brings the `yaml` package, which an import does not need.
const conversion = () => import('../core/analysis/toPool/toPool.ts');

let opened: Import | null = null;

/** The loader reports on every object, which would flood the page. */
function sparingly(report: Report): Report {
  let reported = 0;
  return (share) => share - reported >= 0.02 && report((reported = share));
}

async function sourceOf(file: File): Promise<SourceFile> {
  try {
    return { name: file.name, text: new TextDecoder().decode(await file.arrayBuffer()) };
  } catch {
    throw new Error(`${file.name} could not be read. If it is a folder, choose the files in it.`);
  }
}

function sourcesOf(files: readonly File[]): Promise<SourceFile[]> {
  if (files.reduce((sum, { size }) => sum + size, 0) > LIMITS.inputSize)
    throw new Error(`The input is over the limit of ${LIMITS.inputSize / 2 ** 20} MB.`);
  return Promise.all(files.map(sourceOf));
}

function planOf(choices: ImportChoices, report?: Report) {
  if (!opened) throw new Error('No files have been read.');
  return opened.plan(choices, report);
}

let latest: ImportPlan | Refused | null = null;

export const importApi = {
  async read(current: string, files: readonly File[], report: Report): Promise<Read | Refused> {
    const sources = await sourcesOf(files);
    const result = importFiles(current, sources, sparingly(report));
    if (!result.ok) return result;
    opened = result;
    const { plan: _plan, ...read } = result;
    return read;
  },

  preview(choices: ImportChoices, report: Report): Preview | Refused {
    const plan = (latest = planOf(choices, sparingly(report)));
    if (!plan.ok) return plan;
    const { text: _text, loader: _loader, scenario: _scenario, arrivals: _arrivals, ...preview } = plan;
    return preview;
  },

  /** The text of the last preview, and the time and workload to show. One that has a Scenario opens at time 0. */
  take() {
    if (!latest?.ok) throw new Error('There is nothing to import.');
    const { text, loader, scenario, arrivals } = latest;
    const story = opened?.loaded.some(({ kind }) => kind === 'Scenario');
    // This worker stays for questions, which need what it has parsed but not the files.
    loadWith(loader);
    opened = latest = null;
    return { text, story, ...arrivalOf(scenario, story ? new Set() : arrivals) };
  },

  diagnose: async (files: readonly File[], pod: string | undefined) =>
    (await import('../core/diagnosis/diagnose.ts')).diagnose(await sourcesOf(files), { pod }),

  describeConversion: async (text: string) => (await conversion()).describeConversion(text),
  convertToPools: async (text: string, prices: readonly (number | null)[]) =>
    (await conversion()).convertToPools(text, prices),
  migrate: async (text: string, prices: readonly (number | null)[]) =>
    (await import('../core/analysis/toPool/migration.ts')).migrate(text, prices),
};

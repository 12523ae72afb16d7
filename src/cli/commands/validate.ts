import { counted } from '../../core/analysis/words.ts';
import { table } from '../layout.ts';
import { scenarioCommand } from '../scenarioCommand.ts';

type Counts = Record<string, number>;

const total = (counts: Counts): number => Object.values(counts).reduce((sum, count) => sum + count, 0);
const rowsOf = (counts: Counts, status: string) => Object.entries(counts).map((entry) => [...entry, status]);

export const validateCommand = scenarioCommand('validate', {
  starter: 'unmentioned',
  answer: ({ loaded, ignored }) => ({ loaded: Object.fromEntries(loaded), ignored: Object.fromEntries(ignored) }),
  describe: ({ loaded, ignored }) => [
    `Valid: ${counted(total(loaded), 'object')} loaded, ${total(ignored)} ignored.`,
    ...table(['KIND', 'COUNT', 'STATUS'], [...rowsOf(loaded, 'loaded'), ...rowsOf(ignored, 'ignored')]),
  ],
}).description('check a scenario, and count its objects by kind');

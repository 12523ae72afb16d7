import { Command } from 'commander';
import { kindSpelt } from '../../core/kube/spellings.ts';
import { InputError } from '../failure.ts';
import { printJson } from '../json.ts';
import { table } from '../layout.ts';
import { print } from '../terminal.ts';

const WORDS = { simulated: 'simulated', harmless: 'harmless', notSimulated: 'not simulated' };

export const fieldsCommand = new Command('fields')
  .description('list each field of a kind as simulated, harmless or not simulated')
  .argument('<kind>', 'such as Deployment or sts')
  .option('--json', 'print one line of JSON')
  .action(async (written: string, { json }: { json?: boolean }) => {
    const [{ fieldTable }, { KIND_NAMES }] = await Promise.all([
      import('../../core/scenario/fieldTable.ts'),
      import('../../core/scenario/kinds/kinds.ts'),
    ]);
    const kind = kindSpelt(written, KIND_NAMES);
    if (!kind) throw new InputError(`${written} is none of the kinds that are simulated: ${KIND_NAMES.join(', ')}.`);
    const fields = fieldTable(kind);
    if (json) return printJson({ kind, fields });
    // The longest paths are far longer than the rest, so the status goes first and a note on a line of its own.
    const rows = fields.flatMap(({ path, status, note }) => [
      [WORDS[status], path],
      ...(note ? [['', `  ${note}`]] : []),
    ]);
    print(table(['STATUS', 'FIELD'], rows).slice(1));
  });

import { webAddress } from '../options.ts';
import { fragmentOf, PAGE_PORT, pageAddress } from '../pageAddress.ts';
import { scenarioCommand } from '../scenarioCommand.ts';

export const linkCommand = scenarioCommand('link', {
  answer: async ({ files }, { base }: { base: string }) => ({ link: `${base}${await fragmentOf(files)}` }),
  describe: ({ link }) => [link],
})
  .description('print a link that opens a scenario in the playground')
  .option('--base <url>', 'where the playground is served', webAddress, pageAddress(PAGE_PORT));

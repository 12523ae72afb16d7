import { Command } from 'commander';
import { portNumber } from '../options.ts';
import { fragmentOf, PAGE_PORT } from '../pageAddress.ts';
import { requireScenario } from '../sources.ts';
import { print } from '../terminal.ts';

export const serveCommand = new Command('serve')
  .description('serve the playground on this machine, and print its address')
  .argument('[file]', 'a scenario for the address to open')
  .option('--port <n>', 'the port; 0 takes any free one', portNumber, PAGE_PORT)
  .action(async (file: string | undefined, { port }: { port: number }) => {
    const fragment = file === undefined ? '' : await fragmentOf((await requireScenario([file])).files);
    const { servePage } = await import('../pageServer.ts');
    print([`${await servePage(port)}${fragment}`]);
  });

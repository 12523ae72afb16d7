import { Option } from 'commander';
import { webAddress, wholeNumber } from './options.ts';
import { PAGE_PORT, pageAddress } from './pageAddress.ts';

export const seedsOption = (fallback?: number): Option =>
  new Option('--seeds <n>', 'how many seeds to run, counting up from the scenario’s')
    .argParser(wholeNumber(1, 10_000))
    .default(fallback);

export const baseOption = (): Option =>
  new Option('--base <url>', 'where the playground is served, for links')
    .argParser(webAddress)
    .default(pageAddress(PAGE_PORT));

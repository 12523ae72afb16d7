// Loaded into a measured process, which then tells what it used on file descriptor 3.
import { writeSync } from 'node:fs';

process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));

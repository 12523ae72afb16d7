// Installs the dependencies unless all that package.json asks for are there.
import { execSync, spawnSync } from 'node:child_process';

// These undo what a calling npm passes down: `--global` during an install from git, NODE_ENV=production, or a dry run of `npm pack`.
const FLAGS = '--include=dev --global=false --dry-run=false';

if (spawnSync(`npm ls ${FLAGS}`, { shell: true, stdio: 'ignore' }).status !== 0)
  execSync(`npm ci ${FLAGS} --ignore-scripts --no-audit --no-fund`, { stdio: ['ignore', 2, 2] });

// Installs the dependencies if they are missing or older than the lock file.
import { execSync } from 'node:child_process';
import { statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

// The flags undo what a calling npm passes down: `--global` from an install from git, or NODE_ENV=production.
if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json'))
  execSync('npm ci --include=dev --global=false --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });

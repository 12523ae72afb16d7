// Builds the package for `npm pack` and for an install from git.
import { execSync } from 'node:child_process';

// An install from git first runs `npm install` in its clone, which calls this too, and with `--global` twice at once.
// The packing that follows calls it again, and that one call is enough.
if (!process.env._PACOTE_NO_PREPARE_) {
  await import('./install.js');
  execSync('npm run build', { stdio: ['ignore', 2, 2] });
}

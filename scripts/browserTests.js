// Runs the Playwright tests in a Chromium that is already here, or else installs one. Arguments go to Playwright.
import { spawnSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { chromium } from '@playwright/test';
import { findChromium } from './chromium.js';

const PLAYWRIGHT = createRequire(import.meta.url).resolve('@playwright/test/cli');

const succeeds = (command, args, options) => spawnSync(command, args, { stdio: 'inherit', ...options }).status === 0;

function downloadChromium() {
  console.log('No Chromium found. Trying Playwright’s download.');
  const env = { ...process.env, PLAYWRIGHT_DOWNLOAD_CONNECTION_TIMEOUT: '5000' };
  succeeds(process.execPath, [PLAYWRIGHT, 'install', '--no-shell', 'chromium'], { env, timeout: 120_000 });
  // A download is of no use on a machine that lacks the libraries to start it.
  return succeeds(chromium.executablePath(), ['--version'], { stdio: 'ignore' })
    ? chromium.executablePath()
    : undefined;
}

function installDebianChromium() {
  console.log('Installing Debian’s chromium package.');
  const [command, ...prefix] = [...(process.getuid?.() === 0 ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive'];
  const apt = (...args) => succeeds(command, [...prefix, 'apt-get', '-qq', ...args]);
  return apt('update') && apt('install', '-y', '--no-install-recommends', 'chromium') ? findChromium() : undefined;
}

const path = findChromium() || downloadChromium() || installDebianChromium();
if (!path) console.error('Could not install Chromium. Install it yourself, and put it on PATH or in CHROMIUM_PATH.');
const env = { ...process.env, CHROMIUM_PATH: path };
const passed = path && succeeds(process.execPath, [PLAYWRIGHT, 'test', ...process.argv.slice(2)], { env });
process.exitCode = passed ? 0 : 1;

import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { VitePWA } from 'vite-plugin-pwa';
import { contentSecurityPolicy } from './build/contentSecurityPolicy.ts';
import { plainImports } from './build/plainImports.ts';
import { scenarioIndex } from './build/scenarioIndex.ts';

// A new version waits until the old one's tabs are closed, since they may yet load its lazy parts.
const offline = VitePWA({
  injectRegister: 'script-defer',
  manifest: false,
  // With nothing to cache the plugin throws, and so would hide the error of a build that failed.
  includeAssets: ['icon.svg'],
  workbox: { globPatterns: ['**/*.{html,js,css,svg,yaml,json}'], clientsClaim: true, inlineWorkboxRuntime: true },
});

export default defineConfig({
  base: './',
  plugins: [react(), scenarioIndex(), contentSecurityPolicy(), offline],
  worker: { format: 'es', plugins: () => [plainImports(/analysisWorker/)] },
  build: { outDir: 'dist/page' },
});

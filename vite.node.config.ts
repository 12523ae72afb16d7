import { defineConfig } from 'vite';
import manifest from './package.json' with { type: 'json' };

// The command and the library. All is bundled but the gRPC and Kubernetes clients, which only `skewlab cloud` loads.
export default defineConfig({
  publicDir: false,
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    reportCompressedSize: false,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      shimMissingExports: true,
      input: { skewlab: 'src/cli/main.ts', library: 'src/library/index.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});

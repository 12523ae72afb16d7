import { readFileSync } from 'node:fs';
import { defineConfig, type Plugin } from 'vite';
import manifest from './package.json' with { type: 'json' };
import { plainImports } from './build/plainImports.ts';
import { whenLoaded } from './src/core/kube/onDemand.ts';
import { scenarioJsonSchema } from './src/core/scenario/jsonSchema.ts';

const dataFiles: Plugin = {
  name: 'data-files',
  async generateBundle() {
    const emit = (fileName: string, source: string) => this.emitFile({ type: 'asset', fileName, source });
    emit('cloudProvider.proto', readFileSync('src/cli/cloud/cloudProvider.proto', 'utf8'));
    emit('scenario.schema.json', JSON.stringify(await whenLoaded(scenarioJsonSchema), null, 2));
  },
};

/** The loader, and the small modules that the commands share with core. One left out would bring in the whole simulation. */
const NEEDED_AT_START =
  /d3-array|core.(scenario.(load|lacksNodes|joinFiles|edits.edit)|analysis.(words|questionError)|kube.\w+)\.ts$/;

// The command and the library. All is bundled but the gRPC and Kubernetes clients, which only `skewlab cloud` loads.
export default defineConfig({
  publicDir: false,
  plugins: [plainImports(), dataFiles],
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    ssrEmitAssets: true,
    reportCompressedSize: false,
    target: 'node20',
    outDir: 'dist/node',
    rolldownOptions: {
      input: { skewlab: 'src/cli/main.ts', library: 'src/library/index.ts', taskThread: 'src/cli/taskThread.ts' },
      // Start-up is mostly Node finding and scanning files, so they are few and short. Stack traces keep their names.
      output: {
        chunkFileNames: '[name]-[hash].js',
        charset: 'ascii',
        comments: { jsdoc: false, annotation: false },
        minify: { compress: true, mangle: { keepNames: true } },
        codeSplitting: {
          groups: [
            { name: 'load', test: NEEDED_AT_START },
            { name: 'simulation', test: /simulation.report\.ts$/ },
          ],
        },
      },
    },
  },
});

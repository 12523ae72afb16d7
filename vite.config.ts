import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { exampleIndex } from './build/exampleIndex.ts';

export default defineConfig({
  base: './',
  plugins: [react(), exampleIndex()],
  worker: { format: 'es' },
  build: { outDir: 'dist/page' },
});

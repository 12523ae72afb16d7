import type { Plugin } from 'vite';

const ON_DEMAND = /\bonDemand\(\s*\(\) => import\(('[^']+')\),?\s*\)/g;

/**
 * Turns core's `onDemand` into an import, for a bundle that needs every part at hand: the library's calls are
 * synchronous, and a question is too long to repeat. With `entry`, only in the bundle that starts there.
 */
export function plainImports(entry?: RegExp): Plugin {
  let applies = true;
  return {
    name: 'plain-imports',
    enforce: 'pre',
    buildStart({ input }) {
      applies = !entry || Object.values(input).some((path) => entry.test(path));
    },
    transform: {
      filter: { id: /\/src\/core\/(?!kube\/onDemand)/, code: 'onDemand(' },
      handler(code) {
        if (!applies) return null;
        const imports: string[] = [];
        const body = code.replace(ON_DEMAND, (_, path: string) => {
          const name = `onDemand${imports.length}`;
          imports.push(`import * as ${name} from ${path};`);
          return `(() => ${name})`;
        });
        return { code: imports.join('') + body, map: null };
      },
    },
  };
}

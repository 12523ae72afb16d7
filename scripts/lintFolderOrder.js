import { dirname, resolve } from 'node:path';

/** A rule that `whyNot` judges each import between two folders of `src/<parent>`, given the rule's options. */
function between(parent, whyNot) {
  const folderOf = (path) => new RegExp(`/src/${parent}/([^/]+)/`).exec(path.replaceAll('\\', '/'))?.[1];
  function create(context) {
    const own = folderOf(context.filename);
    const check = ({ source: node }) => {
      const other = node?.value?.startsWith('.') && folderOf(resolve(dirname(context.filename), node.value));
      const message = own && other && other !== own && whyNot(own, other, context.options);
      if (message) context.report({ node, message });
    };
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  }
  return { meta: { schema: false }, create };
}

/** A folder of the page may import only those that `.oxlintrc.json` lists before it. */
const page = between(
  'ui',
  (own, other, order) =>
    order.indexOf(other) > order.indexOf(own) && `ui/${own} must come after ui/${other} in folders/page to import it.`,
);

const reaches = (own, other, imports) => imports[own]?.some((next) => next === other || reaches(next, other, imports));

/** A folder of core may import those that `.oxlintrc.json` gives it, and what they may. A new folder starts with none. */
const core = between(
  'core',
  (own, other, [imports]) =>
    !reaches(own, other, imports) && `core/${own} may not import core/${other}: see folders/core.`,
);

export default { meta: { name: 'folders' }, rules: { page, core } };

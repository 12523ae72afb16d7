import { Document, isCollection, isScalar, isSeq, visit, type Scalar, type YAMLMap, type YAMLSeq } from 'yaml';

/** A collection that is no longer than this may be written on one line. */
const SHORT = 100;

/** kubectl reads YAML 1.1, so `no` and `on` need quotes; `compat` adds those that YAML 1.2 would misread. */
const documentOf = (value: unknown) =>
  new Document(value, { version: '1.1', compat: 'core', aliasDuplicateObjects: false });

const print = (document: Document): string =>
  document.toString({ lineWidth: 0, directives: false, doubleQuotedMinMultiLineLength: Infinity }).replace(/\n$/, '');

/** On one line, and safe inside a flow collection. */
export function renderFlow(value: unknown, quotes?: Scalar.Type): string {
  const document = documentOf([value]);
  visit(document, {
    Collection: (_, node) => void (node.flow = true),
    Scalar(_, node) {
      if (typeof node.value === 'string') node.type = node.value.includes('\n') ? 'QUOTE_DOUBLE' : quotes;
    },
  });
  return print(document).slice(2, -2);
}

const isLeaf = (node: YAMLMap | YAMLSeq): boolean =>
  isSeq(node) ? node.items.every(isScalar) : node.items.every(({ value }) => isScalar(value));

/** In block style, but for the short collections of scalars within it, and for short events. */
export function renderBlock(value: unknown): string {
  const document = documentOf(value);
  visit(document, (_, node) => {
    if (!isCollection(node) || node === document.contents) return;
    const plain = JSON.stringify(node.toJSON());
    if ((isLeaf(node) || node.has('at')) && plain.length <= SHORT && !plain.includes('\\n')) node.flow = true;
  });
  return print(document);
}

/** Indents every line but the first, which goes where the cursor already is. */
export const hanging = (text: string, column: number): string => text.replace(/\n(?=.)/g, `\n${' '.repeat(column)}`);

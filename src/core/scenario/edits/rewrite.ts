import { isMap, isScalar, parseDocument, visit, type Document, type ParsedNode } from 'yaml';
import { LARGE_DOCUMENT, readDocument } from './documentText.ts';
import { renderBlock, renderFlow } from './render.ts';
import { applySplices, commentsIn, SpliceFinder, type Splice } from './splices.ts';
import { sameValue, valueAt, type Path } from '../../kube/written.ts';

function isJson(root: ParsedNode | null): boolean {
  const key = isMap(root) && root.flow ? root.items[0]?.key : null;
  return isScalar(key) && key.type === 'QUOTE_DOUBLE';
}

/** An alias of a changed node is written out as it was, so that an edit changes one place only. */
function detachedAliases(document: Document.Parsed, before: unknown, splices: readonly Splice[]): Splice[] {
  const anchored = new Map<string, { node: ParsedNode; value: unknown }>();
  const detached: Splice[] = [];
  visit(document, {
    Value(key, node, ancestors) {
      if (!node.anchor || key === 'key') return;
      const line = [...ancestors, node] as { key?: { value: string }; items?: unknown[] }[];
      const path = line.flatMap((step, depth): Path => {
        const next = line[depth + 1];
        return step.key ? [step.key.value] : step.items && next && !next.key ? [step.items.indexOf(next)] : [];
      });
      anchored.set(node.anchor, { node: node as ParsedNode, value: valueAt(before, path) });
    },
    Alias(_, alias) {
      const [source, [from, to]] = [anchored.get(alias.source), (alias as ParsedNode).range];
      const touches = ([start, end]: readonly number[]) =>
        splices.some((splice) => splice.from <= (end ?? 0) && splice.to >= (start ?? 0));
      const overwritten = splices.some((splice) => splice.from <= from && splice.to >= to);
      if (source && !overwritten && touches(source.node.range))
        detached.push({ from, to, insert: renderFlow(source.value) });
    },
  });
  return detached;
}

/** JSON has no comments to keep, so a large one is printed again with its own indentation. Null for any other text. */
function reprintedJson(source: string, after: unknown): string | null {
  const [, opening, indent] = (source.length > LARGE_DOCUMENT && /^((?:---)?\s*)\{\n?([ \t]*)"/.exec(source)) || [];
  if (opening === undefined || !/\}\s*$/.test(source.slice(-100)) || /^\s*#/m.test(source)) return null;
  return `${opening}${JSON.stringify(after, null, indent)}\n`;
}

function spliced(source: string, before: unknown, after: unknown): string {
  const json = reprintedJson(source, after);
  if (json !== null) return json;
  // Only positions are taken from this parser. What the text means is the loader's to say.
  const document = parseDocument(source, { schema: 'failsafe', uniqueKeys: false, keepSourceTokens: true });
  const finder = new SpliceFinder(source, isJson(document.contents));
  if (finder.change(document.contents, before, after)) {
    const text = applySplices(source, [...finder.splices, ...detachedAliases(document, before, finder.splices)]);
    if (sameValue(readDocument(text), after)) return text;
  }
  const [from, to] = document.contents?.range ?? [source.length, source.length];
  const lead = source.slice(0, from).replace(/ +$/, '');
  const body = [...commentsIn(source, { from, to }), renderBlock(after)].join('\n');
  return `${lead}${/(^|\n)$/.test(lead) ? '' : '\n'}${body}\n${source.slice(to)}`;
}

/**
 * Changes one document, which reads as `before`, as little as will make it read as `after`. Comments, order and style
 * stay. A part in so rare a form of YAML that it has to be written afresh gets its comments above it.
 */
export function rewriteDocument(source: string, before: unknown, after: unknown): string {
  if (sameValue(before, after)) return source;
  if (source.startsWith('\uFEFF')) return `\uFEFF${rewriteDocument(source.slice(1), before, after)}`;
  if (!source.includes('\r\n')) return spliced(source, before, after);
  return spliced(source.replaceAll('\r\n', '\n'), before, after).replaceAll('\n', '\r\n');
}

import { LIMITS } from '../../kube/limits.ts';
import { countLineBreaks } from '../documents.ts';

export interface TextFault {
  /** From 1, within the document. */
  readonly line: number;
  readonly message: string;
}

export const TOO_DEEP = `This nests more than ${LIMITS.nesting} levels deep, which is the limit.`;
export const TOO_MANY_ALIASES = `The YAML aliases here expand to more than ${LIMITS.aliasExpansion} values, which is the limit.`;
export const CUT_OFF = 'It looks cut off: copy the whole text again, or save it to a file and open that.';

const CAUSES: readonly (readonly [RegExp, string])[] = [
  [
    /\{\{-?\s*(?:\.[A-Z]|\$|\/\*|(?:if|include|template|range|with|end|define|toYaml|tpl|printf|default|required)\b)/,
    'This is a Helm template that has not been rendered. Run `helm template` on the chart and use what it prints.',
  ],
  [
    /^(?:NAMESPACE +)?NAME {2,}[A-Z][A-Z()-]+/m,
    'This is kubectl’s table output, which leaves out what placement needs. Run the command again with `-o yaml`.',
  ],
  [
    /^Name: {2,}\S/m,
    'This is the output of `kubectl describe`, which is not YAML. Run `kubectl get` with `-o yaml` instead.',
  ],
  [
    /^(?:[$%>] +)?(?:kubectl|helm|kustomize|cat) .*$/m,
    'This line is a shell command. Leave it out, and keep only the YAML.',
  ],
  [/^```/m, 'This line is a Markdown code fence. Leave it out, and keep only the YAML.'],
  [/(^ *|:)\u00A0/m, 'This line has no-break spaces, as copied from a web page. Replace them with ordinary spaces.'],
  [/^ *\t[ \t]*[^\s"{}[\]]/m, 'This line is indented with a tab, which YAML does not allow. Replace tabs with spaces.'],
];

/** A well-known reason why a text that failed is not a manifest. */
export function knownCause(text: string): TextFault | undefined {
  for (const [pattern, message] of CAUSES) {
    const match = pattern.exec(text);
    if (match) return { line: countLineBreaks(text, match.index) + 1, message };
  }
  return undefined;
}

/** UTF-16 that was decoded as UTF-8 has a NUL beside every ASCII character. */
export const encodingFault = (text: string): string | undefined =>
  text.slice(0, 200).includes('\0')
    ? 'This file is not UTF-8 text. It looks like UTF-16, which PowerShell writes with `>`: save it as UTF-8, for example with `| Out-File -Encoding utf8`.'
    : undefined;

export function syntaxFault(text: string, line: number, reason: string): TextFault {
  if (/maxDepth/.test(reason)) return { line, message: TOO_DEEP };
  if (/maxTotalMergeKeys/.test(reason)) return { line, message: TOO_MANY_ALIASES };
  const lastLine = countLineBreaks(text.trimEnd()) + 1;
  const cutOff = line >= lastLine && /end of the|multiline key|expected ':'|deficient/.test(reason);
  return (
    knownCause(text) ?? {
      line: Math.min(line, lastLine),
      message: `This is not valid YAML: ${reason}.${cutOff ? ` ${CUT_OFF}` : ''}`,
    }
  );
}

import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { EditorView } from '@codemirror/view';
import { tags } from '@lezer/highlight';

const underline = (colour: string) => ({
  backgroundImage: 'none',
  textDecoration: `underline wavy var(${colour})`,
  textUnderlineOffset: '3px',
});

export const theme = [
  EditorView.theme({
    '&': { height: '100%', backgroundColor: 'var(--surface)', color: 'var(--ink)', fontSize: 'var(--text-s)' },
    '&.cm-focused': { outline: 'none' },
    '&.cm-focused .cm-gutters': { boxShadow: 'inset 2px 0 var(--accent)' },
    '.cm-scroller': { fontFamily: 'var(--mono)', lineHeight: '1.55' },
    '.cm-content': { caretColor: 'var(--ink)', paddingBottom: '3rem' },
    '.cm-gutters': { border: 'none', backgroundColor: 'var(--surface)', color: 'var(--muted)' },
    '.cm-activeLine, .cm-activeLineGutter': { backgroundColor: 'color-mix(in srgb, var(--hover) 60%, transparent)' },
    '.cm-lintRange-error': underline('--bad'),
    '.cm-lintRange-warning': underline('--warn'),
    '.cm-lintRange-info': underline('--muted'),
    '.cm-tooltip': {
      maxWidth: '26rem',
      border: '1px solid var(--line)',
      borderRadius: 'var(--radius)',
      backgroundColor: 'var(--raised)',
      boxShadow: 'var(--shadow-l)',
      fontFamily: 'var(--font)',
    },
    '.cm-tooltip.cm-tooltip-autocomplete > ul > li[aria-selected]': {
      background: 'var(--accent-soft)',
      color: 'var(--ink)',
    },
    '.cm-completionDetail': { color: 'var(--muted)', fontStyle: 'normal' },
  }),
  syntaxHighlighting(
    HighlightStyle.define([
      { tag: tags.propertyName, color: 'var(--accent)' },
      { tag: tags.string, color: 'var(--good)' },
      { tag: tags.comment, color: 'var(--muted)', fontStyle: 'italic' },
      { tag: [tags.punctuation, tags.separator, tags.bracket], color: 'var(--muted)' },
      { tag: [tags.meta, tags.labelName, tags.typeName], color: 'var(--warn)' },
    ]),
  ),
];

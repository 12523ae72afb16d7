import { autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { yaml } from '@codemirror/lang-yaml';
import { indentOnInput } from '@codemirror/language';
import { lintGutter, setDiagnostics } from '@codemirror/lint';
import { Annotation, EditorState } from '@codemirror/state';
import { EditorView, highlightActiveLine, highlightActiveLineGutter, keymap, lineNumbers } from '@codemirror/view';
import { redo, setText, undo, useDocument } from '../state/document.ts';
import { useRun } from '../state/run.ts';
import { useView } from '../state/view.ts';
import { changesBetween, pasteAsDocument } from './changes.ts';
import { completeField } from './completion.ts';
import { problemsOf } from './problems.ts';
import { theme } from './theme.ts';

/** A longer text goes to the store when typing pauses, since each hand-over copies all of it. */
const LARGE = { characters: 500_000, pauseMs: 500 };

const fromStore = Annotation.define<true>();
const withLineFeeds = (text: string | null) => (text ?? '').replace(/\r\n?/g, '\n');

function pasteManifest(event: ClipboardEvent, view: EditorView): boolean {
  const { from, to } = view.state.selection.main;
  const pasted = withLineFeeds(event.clipboardData?.getData('text/plain') ?? '');
  const changes = pasteAsDocument(view.state.doc.toString(), from, to, pasted);
  const anchor = changes ? changes.from + changes.insert.length : 0;
  if (changes) view.dispatch({ changes, selection: { anchor }, scrollIntoView: true, userEvent: 'input.paste' });
  return changes !== null;
}

function showProblems(view: EditorView): void {
  const { doc } = view.state;
  const diagnostics = problemsOf(useRun.getState()).map(({ line, severity, message }) => {
    const { from, to, text } = doc.line(Math.min(Math.max(1, line), doc.lines));
    return { from: from + Math.max(0, text.search(/\S/)), to, severity, message };
  });
  view.dispatch(setDiagnostics(view.state, diagnostics));
}

function goToTarget(view: EditorView): void {
  const target = useView.getState().editorTarget;
  if (!target) return;
  const { from, text } = view.state.doc.line(Math.min(Math.max(1, target.line), view.state.doc.lines));
  const anchor = from + Math.max(0, text.search(/\S/));
  view.dispatch({ selection: { anchor }, effects: EditorView.scrollIntoView(anchor, { y: 'center' }) });
  view.focus();
  // Cleared once drawn, so that the editor does not go there again when it is next opened.
  requestAnimationFrame(() => useView.getState().editorTarget === target && useView.setState({ editorTarget: null }));
}

/** The list of problems grows from below as one types, and must not cover the line being typed. Returns how to stop. */
function keepCursorUncovered(view: EditorView): () => void {
  let lastBottom = 0;
  const observer = new ResizeObserver(() => {
    const { bottom } = view.scrollDOM.getBoundingClientRect();
    const { head } = view.state.selection.main;
    const cursor = view.coordsAtPos(head);
    if (cursor && cursor.bottom > bottom && cursor.top < lastBottom)
      view.dispatch({ effects: EditorView.scrollIntoView(head) });
    lastBottom = bottom;
  });
  observer.observe(view.scrollDOM);
  return () => observer.disconnect();
}

/** An editor that follows the document store, and that the store follows. Returns how to end it. */
export function createEditor(parent: HTMLElement): () => void {
  /** The store's text that the editor last agreed with. */
  let agreed = useDocument.getState().text;
  let unsent: ReturnType<typeof setTimeout> | undefined;
  let stepping = false;

  function send(gesture?: string): void {
    clearTimeout(unsent);
    unsent = undefined;
    setText((agreed = view.state.doc.toString()), gesture);
  }

  function flush(): void {
    if (unsent !== undefined) send('typing');
  }

  const step = (move: () => void) => () => {
    flush();
    stepping = true;
    move();
    stepping = false;
    return true;
  };

  const extensions = [
    lineNumbers(),
    lintGutter(),
    highlightActiveLine(),
    highlightActiveLineGutter(),
    indentOnInput(),
    yaml(),
    autocompletion({ override: [completeField], icons: false }),
    theme,
    keymap.of([
      { key: 'Mod-z', run: step(undo) },
      { key: 'Mod-Shift-z', run: step(redo) },
      { key: 'Mod-y', run: step(redo) },
      indentWithTab,
      ...defaultKeymap,
    ]),
    EditorView.contentAttributes.of({
      'aria-label': 'Scenario YAML',
      'aria-describedby': 'editor-keys',
      tabindex: '0',
    }),
    EditorView.domEventHandlers({
      paste: pasteManifest,
      blur: flush,
      // The browser's caret slips when its line is redrawn without the focus. This puts it back on the cursor.
      focus: (): void => view.focus(),
    }),
    EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (!docChanged || transactions.some((each) => each.annotation(fromStore))) return;
      if (transactions.some((each) => each.isUserEvent('input.paste'))) return send();
      if (state.doc.length < LARGE.characters) return send('typing');
      clearTimeout(unsent);
      unsent = setTimeout(flush, LARGE.pauseMs);
    }),
  ];
  const stateOf = (text: string | null) => EditorState.create({ doc: withLineFeeds(text), extensions });
  const view: EditorView = new EditorView({ parent, state: stateOf(agreed) });

  function follow(text: string | null, anotherDocument: boolean): void {
    agreed = text;
    clearTimeout(unsent);
    unsent = undefined;
    if (anotherDocument) return view.setState(stateOf(text));
    const changes = view.state.changes(changesBetween(view.state.doc.toString(), withLineFeeds(text)));
    let anchor = view.state.selection.main.anchor;
    changes.iterChangedRanges((_from, _to, _start, end) => (anchor = end));
    // An undo from within the editor shows what it undid.
    view.dispatch({
      changes,
      annotations: fromStore.of(true),
      ...(stepping && { selection: { anchor }, scrollIntoView: true }),
    });
  }

  const showIfCurrent = () => useRun.getState().checkedText === agreed && unsent === undefined && showProblems(view);
  const subscriptions = [
    keepCursorUncovered(view),
    useDocument.subscribe((now, before) => {
      if (now.text === agreed) return;
      follow(now.text, now.generation !== before.generation);
      showIfCurrent();
    }),
    useRun.subscribe(
      (now, before) => (now.errors !== before.errors || now.warnings !== before.warnings) && showIfCurrent(),
    ),
    useView.subscribe((now, before) => now.editorTarget !== before.editorTarget && goToTarget(view)),
  ];
  showIfCurrent();
  goToTarget(view);
  // In the capture phase, so that the last keys are in the store before the page looks for unsaved work.
  addEventListener('beforeunload', flush, true);

  return () => {
    removeEventListener('beforeunload', flush, true);
    flush();
    for (const end of subscriptions) end();
    view.destroy();
  };
}

import { CircleCheck, CircleX, Info, TriangleAlert, X } from 'lucide-react';
import { IconButton } from '../kit/Button.tsx';
import { useRun } from '../state/run.ts';
import { showInEditor, useView } from '../state/view.ts';
import { plural } from '../wording/amounts.ts';
import { createEditor } from './createEditor.ts';
import styles from './Editor.module.css';
import { problemsOf } from './problems.ts';

const ICONS = { error: CircleX, warning: TriangleAlert, info: Info };

const mountEditor = (element: HTMLDivElement) => createEditor(element);

function Problems() {
  const errors = useRun((run) => run.errors);
  const warnings = useRun((run) => run.warnings);
  const problems = problemsOf({ errors, warnings });
  return (
    <section className={styles.problems} aria-label="Problems">
      <p role="status" data-severity={problems[0]?.severity ?? 'none'}>
        {problems.length === 0 && <CircleCheck aria-hidden />}
        {errors.length > 0
          ? plural(errors.length, 'error')
          : warnings.length > 0
            ? plural(warnings.length, 'warning')
            : 'No problems'}
      </p>
      <ul>
        {problems.map(({ line, severity, message }, index) => {
          const Icon = ICONS[severity];
          return (
            <li key={index}>
              <button type="button" data-severity={severity} onClick={() => showInEditor(line)}>
                <Icon role="img" aria-label={severity} />
                <span>
                  <b>Line {line}</b> {message}
                </span>
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export default function Editor() {
  return (
    <div className={styles.editor}>
      <div className={styles.bar}>
        <h2>YAML</h2>
        <p id="editor-keys">Paste manifests here. Esc, then Tab, leaves.</p>
        <IconButton small icon={X} label="Back to the forms" onClick={() => useView.setState({ editorOpen: false })} />
      </div>
      <div className={styles.text} ref={mountEditor} />
      <Problems />
    </div>
  );
}

import { lazy, Suspense } from 'react';
import { Board } from '../board/Board.tsx';
import { FormHost } from '../forms/FormHost.tsx';
import { ShareButton } from '../share/ShareButton.tsx';
import { Sidebar } from '../sidebar/Sidebar.tsx';
import { useView } from '../state/view.ts';
import styles from './App.module.css';

const Editor = lazy(() => import('../editor/Editor.tsx'));

export function App() {
  const editorOpen = useView((view) => view.editorOpen);
  return (
    <div className={styles.app} data-editor={editorOpen || undefined}>
      <header className={styles.header}>
        <ShareButton />
      </header>
      <main className={styles.board}>
        <Board />
      </main>
      <aside className={styles.side} aria-label="Scenario">
        <Suspense>{editorOpen ? <Editor /> : <Sidebar />}</Suspense>
      </aside>
      <FormHost />
    </div>
  );
}

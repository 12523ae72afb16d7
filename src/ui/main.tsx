import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './kit/theme.css';
import { App } from './app/App.tsx';
import { followAppearance } from './app/appearance.ts';
import { fetchExample, fetchLesson, firstExample } from './gallery/files.ts';
import { listenForShortcuts } from './app/shortcuts.ts';
import { askWhatIf } from './questions/whatIf.ts';
import { useDocument } from './state/document.ts';
import { startEngine } from './state/engine.ts';
import { useRun } from './state/run.ts';
import { startPersistence } from './share/persistence.ts';

followAppearance();
listenForShortcuts();
startEngine();
void startPersistence({
  fallback: firstExample,
  named: new Map([
    ['example', (name: string) => fetchExample(`${name}.yaml`)],
    ['lesson', fetchLesson],
    [
      'course',
      async (data: string, link: string) => (await import('./lessons/course/taking.ts')).openCourseLink(data, link),
    ],
  ]),
  afterLink() {
    if (useDocument.getState().work.pinned !== null && !useRun.getState().scenario?.lesson) askWhatIf('compare');
  },
});

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

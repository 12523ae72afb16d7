import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import './kit/theme.css';
import { App } from './app/App.tsx';
import { firstExample } from './app/examples.ts';
import { startEngine } from './state/engine.ts';
import { startPersistence } from './state/persistence.ts';

startEngine();
void startPersistence(firstExample);

createRoot(document.getElementById('root') as HTMLElement).render(
  <StrictMode>
    <App />
  </StrictMode>,
);

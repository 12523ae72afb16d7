import { lazy, Suspense } from 'react';
import { useOpenForm } from './openForm.ts';

const Forms = lazy(() => import('./Forms.tsx'));

export function FormHost() {
  const request = useOpenForm((state) => state.request);
  return <Suspense>{request && <Forms key={JSON.stringify(request)} request={request} />}</Suspense>;
}

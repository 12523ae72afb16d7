import { onDemand } from '../kit/onDemand.tsx';
import { useOpenForm } from './openForm.ts';

const Forms = onDemand(() => import('./Forms.tsx'));

export function FormHost() {
  const request = useOpenForm((state) => state.request);
  return request && <Forms key={JSON.stringify(request)} request={request} />;
}

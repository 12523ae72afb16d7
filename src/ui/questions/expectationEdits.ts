import type { Written } from '../../core/kube/written.ts';
import { settingEdit } from '../forms/settingEdit.ts';
import type { EditRequest } from '../state/edits.ts';
import { useRun } from '../state/run.ts';

const listed = () => useRun.getState().scenario?.expectations.map((each) => JSON.stringify(each)) ?? [];

export const addExpectation =
  (written: Written): EditRequest =>
  () =>
    settingEdit(['expectations', listed().length], written);

/** Finds it again at the edit's turn, since earlier edits may have moved it. */
export function removeExpectation(index: number): EditRequest {
  const wanted = listed()[index] ?? '';
  return () => {
    const now = listed().indexOf(wanted);
    if (now < 0) throw new Error('That expectation has been changed or removed meanwhile.');
    return settingEdit(['expectations', now], undefined);
  };
}

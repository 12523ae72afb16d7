import type { Ref } from '../../../core/kube/meta.ts';
import { refOf } from '../../../core/kube/meta.ts';
import { freeName } from '../../../core/kube/names.ts';
import { selects } from '../../../core/kube/selector.ts';
import { mappingAt, textAt, type Written } from '../../../core/kube/written.ts';
import type { Edit } from '../../../core/scenario/edits/edit.ts';
import { definitionOf, objectsOf } from '../source.tsx';
import { ownSelector, templatePath } from './blanks.ts';

/** The other objects that a workload's form reads and writes. */
export interface Companions {
  readonly budget: { readonly ref: Ref; readonly spec: Written } | null;
  readonly budgetNames: readonly string[];
  readonly priorityClasses: readonly string[];
  readonly storageClasses: readonly string[];
}

const namesOf = (objects: readonly { name: string }[]) => objects.map(({ name }) => name);

export const namespaceOf = (workload: Written): string => textAt(workload, ['metadata', 'namespace']) || 'default';

export async function companionsOf(workload: Written): Promise<Companions> {
  const [budgets, priorityClasses, storageClasses] = await Promise.all([
    objectsOf('PodDisruptionBudget', namespaceOf(workload)),
    objectsOf('PriorityClass'),
    objectsOf('StorageClass'),
  ]);
  const labels = mappingAt(workload, [...templatePath(textAt(workload, ['kind'])), 'metadata', 'labels']);
  const own = budgets.find(({ selector }) => selects(selector, new Map(Object.entries(labels) as [string, string][])));
  return {
    budget: own ? { ref: refOf(own), spec: mappingAt((await definitionOf(refOf(own))).object, ['spec']) } : null,
    budgetNames: namesOf(budgets),
    priorityClasses: [...namesOf(priorityClasses), 'system-cluster-critical', 'system-node-critical'],
    storageClasses: namesOf(storageClasses),
  };
}

export function budgetEdits(workload: Written, { budget, budgetNames }: Companions, spec: Written | null): Edit[] {
  if (spec === null) return budget ? [{ type: 'remove', ref: budget.ref }] : [];
  const value = { ...spec, selector: budget?.spec.selector ?? ownSelector(workload) };
  if (budget) return [{ type: 'patch', ref: budget.ref, changes: [{ path: ['spec'], value }] }];
  const { namespace } = mappingAt(workload, ['metadata']);
  const metadata = {
    name: freeName(textAt(workload, ['metadata', 'name']), budgetNames),
    ...(namespace !== undefined && { namespace }),
  };
  return [{ type: 'add', object: { apiVersion: 'policy/v1', kind: 'PodDisruptionBudget', metadata, spec: value } }];
}

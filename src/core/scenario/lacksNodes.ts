import { allObjectsOf, type Scenario } from '../kube/scenario.ts';

/** Whether it has workloads or pods, and no Node or NodeGroup to run them on. */
export function lacksNodes(scenario: Scenario): boolean {
  const all = allObjectsOf(scenario);
  return (
    !all.some(({ kind }) => kind === 'Node' || kind === 'NodeGroup') &&
    all.some((object) => 'template' in object || object.kind === 'Pod' || object.kind === 'TidbCluster')
  );
}

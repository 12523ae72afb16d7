import { podsOfWorkload, topWorkloads } from '../cluster/ownership.ts';
import { isReady, phaseOf, type Pod } from '../cluster/pod.ts';
import { ownerRefOf, refOf, type Ref } from '../kube/meta.ts';
import type { Scenario } from '../kube/scenario.ts';
import { MINUTE, SECOND, type Millis } from '../kube/time.ts';
import { demandsOf } from '../scenario/import/demands.ts';
import { Simulation } from '../simulation/simulation.ts';

/** Where to look once objects have been imported. */
export interface Arrival {
  readonly time: Millis;
  /** The imported workload that is most worth watching. */
  readonly workload: Ref | null;
}

/** Long enough for nodes to boot and a rollout to end, and short of the first scale-down. */
const PATIENCE = 9 * MINUTE;

/** A dump is shown as it was taken. Manifests are shown once their pods are Ready, or have got as far as they will. */
export function arrivalOf(scenario: Scenario, arrivals: ReadonlySet<Ref>): Arrival {
  const applied = scenario.events.flatMap(({ index, action }) =>
    index < 0 && action.type === 'apply' ? action.object : [],
  );
  // Live workloads that come without their pods have to make them, as manifests do.
  const running = scenario.objects.some(({ kind, live }) => live && kind === 'Pod');
  const manifests = [...scenario.objects, ...applied].filter(
    (object) => !(object.live && running) && arrivals.has(refOf(object)) && demandsOf(object).length > 0,
  );
  if (manifests.length === 0) return { time: 0, workload: null };

  const simulation = new Simulation(scenario).runUntil(0);
  const { cluster } = simulation;
  const written = new Set(manifests.map(refOf));
  // A TidbCluster's StatefulSets are made by its operator.
  const workloads = topWorkloads(cluster).filter((each) => written.has(ownerRefOf(each) ?? refOf(each)));
  const watched = [...workloads.map(refOf), ...[...written].filter((ref) => ref.startsWith('Pod/'))];
  const podsNow = () => watched.flatMap((ref) => podsOfWorkload(cluster, ref));
  const stateOf = (pods: readonly Pod[]) => pods.map((pod) => `${pod.key} ${phaseOf(pod)} ${isReady(pod)}`).join();

  let [time, pods] = [0, podsNow()];
  let state = stateOf(pods);
  while (!pods.every(isReady) && simulation.nextInstant() <= Math.min(PATIENCE, scenario.settings.duration)) {
    simulation.step();
    pods = podsNow();
    const next = stateOf(pods);
    if (next !== state) [time, state] = [cluster.now, next];
  }
  const likeliest =
    workloads.find(({ template }) => template.spec.spread.length > 0) ??
    workloads.find(({ kind }) => kind !== 'DaemonSet');
  return { time: Math.ceil(time / SECOND) * SECOND, workload: likeliest ? refOf(likeliest) : (watched[0] ?? null) };
}

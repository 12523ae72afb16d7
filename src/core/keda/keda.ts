import type { Cluster } from '../cluster/cluster.ts';
import type { Actor } from '../cluster/program.ts';
import { scale } from '../controllers/actions/scale.ts';
import type { ControllerContext } from '../controllers/context.ts';
import { sourceOf } from '../hpa/metricSource.ts';
import { newLoops, runDue, turnFrom, wake, type PeriodicLoop, type Loops } from '../hpa/periodicLoops.ts';
import { memoized } from '../kube/memoized.ts';
import { parseRef, refOf, type Ref } from '../kube/meta.ts';
import type { StoredObject } from '../kube/objects.ts';
import type { HorizontalPodAutoscaler, ScaledObject } from '../kube/scalers.ts';
import { NEVER, type Millis } from '../kube/time.ts';
import { poll, type Poll } from './poll.ts';

const SOURCE = 'keda-operator';

interface PollLoop extends PeriodicLoop {
  readonly target: Ref;
  /** What the workload had when KEDA took it over. */
  original: number | null;
  lastActiveAt: Millis | null;
  /** The last poll found a trigger active, as has each that was skipped since. */
  active: boolean;
}

function autoscalerOf(object: ScaledObject): HorizontalPodAutoscaler {
  const { namespace, labels, annotations, createdAt, live, target, maxReplicas, metrics, behavior } = object;
  return {
    kind: 'HorizontalPodAutoscaler',
    name: object.autoscalerName,
    owner: { kind: object.kind, name: object.name },
    minReplicas: object.minReplicas || 1,
    namespace,
    labels,
    annotations,
    createdAt,
    live,
    target,
    maxReplicas,
    metrics,
    behavior,
  };
}

/** KEDA's operator. It gives each ScaledObject an HPA, and polls its triggers to activate or deactivate the workload. */
export class Keda implements Actor<Loops<PollLoop>> {
  readonly state: Loops<PollLoop>;
  readonly #cluster: Cluster;
  readonly #controllers: ControllerContext;
  readonly #sourcesOf = memoized((object: ScaledObject) =>
    object.metrics.map((trigger) => sourceOf(this.#cluster.settings, object, { ...trigger, cachedFor: null })),
  );
  // Dealt with before an instant ends, so no checkpoint needs it.
  readonly #changed = new Map<Ref, ScaledObject>();

  constructor(cluster: Cluster, controllers: ControllerContext, saved = newLoops<PollLoop>()) {
    this.state = saved;
    this.#cluster = cluster;
    this.#controllers = controllers;
    cluster.watch({ object: (before, after) => this.#objectChanged((after ?? before) as StoredObject, !after) });
  }

  reconcile(): void {
    for (const [ref, last] of this.#changed) {
      this.#adopt(ref, last);
      this.#changed.delete(ref);
    }
    runDue(this.#cluster, this.state, (loop, ref) => this.#poll(loop, ref));
  }

  nextWake(): Millis {
    return this.#changed.size > 0 ? this.#cluster.now : this.state.dueAt;
  }

  /** What a poll would find now, and when the next one is. */
  standing(object: ScaledObject): (Poll & { readonly nextAt: Millis }) | null {
    const loop = this.state.byObject.get(refOf(object));
    const found = loop && this.#look(object, loop, turnFrom(loop, this.#cluster.now + 1) - loop.period);
    return found ? { ...found.poll, nextAt: turnFrom(loop, this.#cluster.now + 1) } : null;
  }

  #objectChanged(object: StoredObject, removed: boolean): void {
    const { objects, now } = this.#cluster;
    if (object.kind === 'ScaledObject') this.#changed.set(refOf(object), object);
    else if (removed && object.kind === 'HorizontalPodAutoscaler' && object.owner?.kind === 'ScaledObject') {
      const owner = objects.get('ScaledObject', object.owner.name, object.namespace);
      if (owner) this.#changed.set(refOf(owner), owner);
    } else if ('replicas' in object) {
      const ref = refOf(object);
      for (const loop of this.state.byObject.values()) if (loop.target === ref) wake(this.state, loop, now);
    }
  }

  /** `last` is the object as it is, or as it was when it was deleted. */
  #adopt(ref: Ref, last: ScaledObject): void {
    const { objects, now } = this.#cluster;
    const known = this.state.byObject.get(ref);
    if (!objects.find(ref)) {
      if (last.restoresReplicas && known && known.original !== null)
        scale(this.#controllers, last.target, known.original);
      this.state.byObject.delete(ref);
      return;
    }
    const kept = last.paused ? null : autoscalerOf(last);
    for (const owned of objects.ownedBy(ref)) if (owned.name !== kept?.name) objects.remove(owned);
    if (kept) objects.put(kept);
    this.state.byObject.set(ref, {
      origin: known ? now : last.createdAt,
      period: last.pollingInterval,
      // A new or changed object is polled at once.
      dueAt: now,
      target: last.target,
      original: known?.original ?? null,
      lastActiveAt: known?.active ? now : (known?.lastActiveAt ?? last.lastActiveAt),
      active: false,
    });
    this.state.dueAt = now;
  }

  #look(object: ScaledObject, loop: PollLoop, now: Millis) {
    const workload = this.#cluster.objects.find(object.target);
    if (!workload || !('replicas' in workload)) return null;
    const samples = this.#sourcesOf(object).map((source) => source(now));
    const totals = samples.map(({ total }) => total);
    return {
      samples,
      poll: poll(object, totals, { now, replicas: workload.replicas, lastActiveAt: loop.lastActiveAt }),
    };
  }

  /** Returns the time until which further polls would only repeat this one. */
  #poll(loop: PollLoop, ref: Ref): Millis {
    const cluster = this.#cluster;
    const { now } = cluster;
    const object = cluster.objects.find(ref) as ScaledObject;
    if (loop.active) loop.lastActiveAt = Math.max(turnFrom(loop, now) - loop.period, loop.lastActiveAt ?? -NEVER);
    const found = this.#look(object, loop, now);
    loop.active = found?.poll.state === 'active';
    if (!found) return NEVER;
    const { from, to, state, triggers, until } = found.poll;
    if (loop.active) loop.lastActiveAt = now;
    loop.original ??= from;
    if (to !== from) {
      const { kind, namespace, name } = parseRef(object.target);
      const change = `apps/v1.${kind} ${namespace}/${name} from ${from} to ${to}`;
      const activeTriggers = triggers.flatMap(({ trigger, active }) => (active ? [trigger.loadName] : [])).join(';');
      if (state === 'idle') cluster.event(SOURCE, 'KEDAScaleTargetDeactivated', ref, `Deactivated ${change}`);
      else if (activeTriggers && state === 'active')
        cluster.event(SOURCE, 'KEDAScaleTargetActivated', ref, `Scaled ${change}, triggered by ${activeTriggers}`);
      else cluster.event('skewlab', 'Scaled', ref, `KEDA scaled ${change}`);
      scale(this.#controllers, object.target, to);
    }
    return found.samples.reduce((soonest, sample) => Math.min(soonest, sample.until), until);
  }
}

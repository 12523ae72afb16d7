import type * as z from 'zod/mini';
import { withLabels, type Labels } from '../../kube/labels.ts';
import type { Meta } from '../../kube/meta.ts';
import {
  PREFERRED,
  REQUIRED,
  crashes,
  STARTUP_ANNOTATION,
  type PodSpec,
  type PodTemplate,
  type WrittenPod,
} from '../../kube/pod.ts';
import { parseDuration } from '../../kube/time.ts';
import { RUN_TIME_ANNOTATION } from '../../kube/workloads.ts';
import { count, date, fields, list, optional, optionalText, or, section, text } from '../schema/fields.ts';
import { fingerprintOf } from '../schema/fingerprint.ts';
import { annotations, labels, subdomainOrEmpty } from '../schema/names.ts';
import { podSpec } from '../schema/podSpec.ts';
import { podTimingOf } from '../schema/podTiming.ts';
import { sameValue, valueAt, type Path } from '../../kube/written.ts';
import { shown } from '../values.ts';
import {
  defineKind,
  isLive,
  objectOf,
  sinceStart,
  UNREAD_METADATA,
  within,
  type Kind,
  type Reading,
} from './reader.ts';
import { replicaSpecOf } from './replicaSpec.ts';

export const conditions = list(fields({ type: text, status: text, lastTransitionTime: optional(date) }, '*'));

/** Every spread constraint and pod affinity term, with its place in the pod's spec. */
export function topologyRulesOf(spec: PodSpec) {
  const terms = (field: string, { required, preferred }: PodSpec['affinity']) => [
    ...required.map((rule, index) => ({ rule, path: ['affinity', field, REQUIRED, index] })),
    ...preferred.map(({ term }, index) => ({
      rule: term,
      path: ['affinity', field, PREFERRED, index, 'podAffinityTerm'],
    })),
  ];
  return [
    ...spec.spread.map((rule, index) => ({ rule, path: ['topologySpreadConstraints', index] })),
    ...terms('podAffinity', spec.affinity),
    ...terms('podAntiAffinity', spec.antiAffinity),
  ];
}

function reportDoubledKeys(spec: PodSpec, podLabels: Labels, report: (message: string, ...path: Path) => void): void {
  for (const { rule, path } of topologyRulesOf(spec))
    for (const key of rule.matchLabelKeys)
      if (podLabels.has(key) && rule.selector?.expressions.some((expression) => expression.key === key))
        report(
          `The key ${key} is in both matchLabelKeys and labelSelector, so the API server refuses such a pod.`,
          'spec',
          ...path,
          'matchLabelKeys',
        );
}

function checkAnnotations(all: Labels, { fail }: Reading): void {
  for (const key of [STARTUP_ANNOTATION, RUN_TIME_ANNOTATION]) {
    const value = all.get(key);
    const words = key === STARTUP_ANNOTATION ? ['never', 'crash'] : ['never'];
    if (value !== undefined && !words.includes(value) && (parseDuration(value) ?? -1) < 0)
      fail(
        `must be a duration such as 90s, or ${words.join(' or ')}, not ${shown(value)}`,
        'metadata',
        'annotations',
        key,
      );
  }
}

export const podTemplate = fields({
  metadata: section(
    fields(
      { labels, annotations },
      `name generateName namespace creationTimestamp uid ownerReferences deletionTimestamp deletionGracePeriodSeconds ${UNREAD_METADATA}`,
    ),
  ),
  spec: section(podSpec),
});

export function templateOf(read: z.output<typeof podTemplate>, written: unknown, reading: Reading): PodTemplate {
  const { interner } = reading;
  const { metadata, spec } = read;
  checkAnnotations(metadata.annotations, reading);
  reportDoubledKeys(spec.spec, metadata.labels, (message, ...path) => reading.warn('slip', message, ...path));
  return {
    labels: interner.labels(metadata.labels),
    annotations: interner.labels(metadata.annotations),
    spec: interner.spec({ ...spec.spec, timing: podTimingOf(valueAt(written, ['spec'])) }),
    fingerprint: fingerprintOf(written),
  };
}

function checkNewPod(spec: PodSpec, { fail, warn }: Reading): void {
  if (spec.nodeName && spec.schedulingGates.length > 0)
    fail('cannot be set while the pod has schedulingGates', 'nodeName');
  if (!spec.priorityClassName && (spec.priority !== 0 || spec.preemptionPolicy === 'Never'))
    warn(
      'slip',
      'A real cluster refuses a priority or preemptionPolicy that does not come from a priorityClassName.',
      'priority',
    );
}

const containerStatuses = list(fields({ restartCount: or(count, 0) }, '*'));

const status = section(
  fields(
    { phase: optionalText, nominatedNodeName: optionalText, startTime: optional(date), conditions, containerStatuses },
    '*',
  ),
);

const withNodeAlone = objectOf({ spec: fields({ nodeName: or(subdomainOrEmpty, '') }, '*'), status });

function podOf(
  { metadata, status }: Omit<z.output<typeof withNodeAlone>, 'spec'>,
  meta: Meta,
  spec: PodSpec,
  node: string | null,
  reading: Reading,
): WrittenPod {
  const ready = status.conditions.find(({ type }) => type === 'Ready');
  if (status.conditions.some(({ type }) => type.startsWith('PodResize')))
    reading.warn(
      'notSimulated',
      'A resize in place is not simulated: the pod has its new requests already.',
      'status',
      'conditions',
    );
  const started = node !== null && status.phase !== 'Pending';
  const staysUnready = node !== null && !started && ready?.status === 'False';
  const timeOf = (time: number | undefined) => sinceStart(time ?? metadata.creationTimestamp, reading);
  const { deletionTimestamp, deletionGracePeriodSeconds } = metadata;
  return {
    kind: 'Pod',
    ...meta,
    annotations: staysUnready ? withLabels(meta.annotations, [[STARTUP_ANNOTATION, 'never']]) : meta.annotations,
    spec,
    node,
    nominatedNode: status.nominatedNodeName || null,
    finished: status.phase === 'Succeeded' || status.phase === 'Failed',
    startedAt: started ? timeOf(status.startTime) : null,
    restarts: Math.max(0, ...status.containerStatuses.map(({ restartCount }) => restartCount)),
    readySince:
      started && !crashes(meta) && (!ready || ready.status === 'True') ? timeOf(ready?.lastTransitionTime) : null,
    // The timestamp is the end of the grace period, not the moment of asking.
    deletedAt: deletionTimestamp === undefined ? null : timeOf(deletionTimestamp - deletionGracePeriodSeconds),
  };
}

const OPTIONS = { versions: ['v1'], namespaced: true };

const wholePod = defineKind(OPTIONS, objectOf({ spec: section(podSpec), status }), (read, meta, reading, written) => {
  const { spec } = read.spec;
  checkAnnotations(meta.annotations, reading);
  if (!meta.live) {
    reportDoubledKeys(spec, meta.labels, reading.fail);
    checkNewPod(spec, within(reading, 'spec'));
  }
  const unbound = { ...spec, nodeName: null, timing: meta.live ? null : podTimingOf(written.spec) };
  return podOf(read, meta, reading.interner.spec(unbound), spec.nodeName, reading);
});

const podWith = (spec: PodSpec) =>
  defineKind(OPTIONS, withNodeAlone, (read, meta, reading) => {
    checkAnnotations(meta.annotations, reading);
    return podOf(read, meta, spec, read.spec.nodeName || null, reading);
  });

export const pod: Kind<WrittenPod> = {
  ...wholePod,
  read(written, reading) {
    if (!isLive(written)) return wholePod.read(written, reading);
    const { interner } = reading;
    const [last, replicaSpec] = [interner.lastPod, replicaSpecOf(written)];
    if (last && sameValue(last.written, replicaSpec)) return podWith(last.spec).read(written, reading);
    // Each pod gets its own warnings, so a spec that has some is not kept.
    let warned = false;
    const warn: Reading['warn'] = (...note) => {
      warned = true;
      reading.warn(...note);
    };
    const read = wholePod.read(written, { ...reading, warn });
    if (read && !warned) interner.lastPod = { written: replicaSpec, spec: read.spec };
    return read;
  },
};

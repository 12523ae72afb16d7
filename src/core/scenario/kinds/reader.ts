import { LAST_APPLIED, NO_LABELS, type Labels } from '../../kube/labels.ts';
import type { Meta } from '../../kube/meta.ts';
import type { Millis } from '../../kube/time.ts';
import { date, fields, filledText, list, off, optional, optionalText, or, seconds, section } from '../schema/fields.ts';
import type { Schema, Warn } from '../schema/fields.ts';
import { reviewAnnotations } from '../schema/annotations.ts';
import { annotations, dnsLabelOrEmpty, labels, subdomainFault, subdomainOrEmpty } from '../schema/names.ts';
import { review, sentenceAbout, wordIssue } from '../schema/review.ts';
import type { Interner } from '../interner.ts';
import { shown } from '../values.ts';
import { stringAt, valueAt, withValue, type Path, type Written } from '../../kube/written.ts';

/** What reading one object may use. Paths are within that object. */
export interface Reading {
  readonly fail: (message: string, ...path: Path) => void;
  readonly warn: Warn;
  /** The date at time 0. */
  readonly startTime: number;
  readonly interner: Interner;
}

/** A reading of a part of the object. */
export const within = (reading: Reading, ...prefix: Path): Reading => ({
  ...reading,
  fail: (message, ...path) => reading.fail(message, ...prefix, ...path),
  warn: (category, message, ...path) => reading.warn(category, message, ...prefix, ...path),
});

export const isLive = (written: Written): boolean => stringAt(written, ['metadata', 'uid']) !== '';

/** Undefined once the faults are reported. */
export function parse<Output>(schema: Schema<Output>, written: unknown, reading: Reading): Output | undefined {
  const result = schema.safeParse(written, { error: wordIssue });
  for (const { message, path } of result.error?.issues ?? []) reading.fail(message, ...(path as Path));
  return result.data;
}

/** A real cluster has accepted a live object, so a choice that we do not know is a later version's, and no fault. */
function parseLive<Output>(schema: Schema<Output>, written: Written, reading: Reading): Output | undefined {
  const { data, error } = schema.safeParse(written);
  if (!error) return data;
  const paths = error.issues
    .filter(({ message }) => message.startsWith('must be one of'))
    .map(({ path }) => path as Path);
  const without = schema.safeParse(paths.reduceRight((rest, path) => withValue(rest, path, undefined), written));
  if (!without.success) return parse(schema, written, reading);
  for (const path of paths)
    reading.warn(
      'notSimulated',
      sentenceAbout(path, `is ${shown(valueAt(written, path))}, which is not simulated, so it is left out`),
      ...path,
    );
  return without.data;
}

export const UNREAD_METADATA = 'resourceVersion generation selfLink finalizers managedFields';

export const metadataWith = (objectName: typeof subdomainOrEmpty) =>
  fields(
    {
      name: or(objectName, ''),
      generateName: optionalText,
      namespace: or(dnsLabelOrEmpty, ''),
      uid: optionalText,
      labels,
      annotations,
      creationTimestamp: optional(date),
      deletionTimestamp: optional(date),
      deletionGracePeriodSeconds: or(seconds(), 0),
      ownerReferences: list(
        fields({ kind: filledText, name: filledText, controller: off }, 'apiVersion uid blockOwnerDeletion'),
      ),
    },
    UNREAD_METADATA,
  );

const metadata = metadataWith(subdomainOrEmpty);

/** The schema of a whole object, from its fields beside `metadata`. */
export const objectOf = <Shape extends Record<string, Schema>>(shape: Shape, unread = 'status') =>
  fields({ metadata: section(metadata), ...shape }, unread === '*' ? unread : `apiVersion kind ${unread}`);

type Metadata = typeof metadata extends Schema<infer Output> ? Output : never;

export const sinceStart = (time: number | undefined, { startTime }: Reading): Millis =>
  time === undefined ? 0 : Math.min(0, time - startTime);

function keptAnnotations(all: Labels): Labels {
  if (!all.has(LAST_APPLIED)) return all;
  return all.size === 1 ? NO_LABELS : new Map([...all].filter(([key]) => key !== LAST_APPLIED));
}

/** An Argo Rollout is simulated as a Deployment. */
export const simulatedKindOf = (kind: string): string => (kind === 'Rollout' ? 'Deployment' : kind);

function metaOf(read: Metadata, { namespaced, name, nameFault = subdomainFault }: KindOptions, reading: Reading): Meta {
  const owner = read.ownerReferences.find(({ controller }) => controller);
  const meta = {
    name: name ?? (read.name || read.generateName.replace(/[-.]$/, '')),
    namespace: namespaced ? read.namespace || 'default' : '',
    labels: reading.interner.labels(read.labels),
    annotations: reading.interner.labels(keptAnnotations(read.annotations)),
    owner: owner ? { kind: simulatedKindOf(owner.kind), name: owner.name } : null,
    createdAt: sinceStart(read.creationTimestamp, reading),
    live: read.uid !== '',
  };
  const fault = meta.name ? nameFault(meta.name) : 'is required';
  if (fault) reading.fail(fault, 'metadata', 'name');
  return meta;
}

interface KindOptions {
  /** The `apiVersion`s that it is read from, the current one first. */
  readonly versions: readonly string[];
  readonly namespaced?: boolean;
  /** A fault is a warning, and the object is left out: for a kind that files could hold before it was simulated. */
  readonly forgiving?: boolean;
  /** An earlier release ignored this kind, so a file with a faulty one must still load. */
  readonly leftOutIfInvalid?: boolean;
  /** For a kind whose name is fixed. */
  readonly name?: string;
  /** For a kind whose names need not be DNS subdomains. */
  readonly nameFault?: (name: string) => string | undefined;
}

export interface Kind<Result> extends KindOptions {
  readonly namespaced: boolean;
  readonly schema: Schema;
  /** Undefined once the faults are reported. */
  readonly read: (written: Written, reading: Reading) => Result | undefined;
}

export function defineKind<Read extends { metadata: Metadata }, const Result>(
  options: KindOptions,
  schema: Schema<Read>,
  build: (read: Read, meta: Meta, reading: Reading, written: Written) => Result,
): Kind<Result> {
  return {
    namespaced: false,
    ...options,
    schema,
    read(written, reading) {
      review(schema, written, !isLive(written), reading.warn);
      reviewAnnotations(written, reading.warn);
      const read = (isLive(written) ? parseLive : parse)(schema, written, reading);
      return read && build(read, metaOf(read.metadata, options, reading), reading, written);
    },
  };
}

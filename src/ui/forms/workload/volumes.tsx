import { useState } from 'react';
import { freeName } from '../../../core/kube/names.ts';
import { listAt, mappingAt, mapValues, textAt, type Written } from '../../../core/kube/written.ts';
import { Field, FieldRow, Select } from '../../kit/fields.tsx';
import { Note } from '../../kit/text.tsx';
import { ListOf } from '../controls/collections.tsx';
import { useField, Within } from '../controls/draft.tsx';
import { TextField } from '../controls/scalars.tsx';
import { templatePath } from './blanks.ts';

/** The class that is added to the text when a form's volume names it and none exists. */
const ZONAL_CLASS = 'zonal';

const claimSpec = (classes: readonly string[]) => ({
  accessModes: ['ReadWriteOnce'],
  storageClassName: classes[0] ?? ZONAL_CLASS,
  resources: { requests: { storage: '10Gi' } },
});

function ClaimFields({ classes }: { classes: readonly string[] }) {
  return (
    <FieldRow>
      <TextField
        at="storageClassName"
        label="Storage class"
        fallback="the default"
        suggestions={classes}
        hint="A new name adds a class of zonal disks."
      />
      <TextField at={['resources', 'requests', 'storage']} label="Size" hint="Such as 10Gi." />
    </FieldRow>
  );
}

const SOURCES = [
  { value: 'ephemeral', label: 'A disk for each pod, gone with it' },
  { value: 'persistentVolumeClaim', label: 'A claim in the text' },
  { value: 'emptyDir', label: 'Scratch space on the node' },
];

function VolumeFields({ classes }: { classes: readonly string[] }) {
  const [volume, set] = useField([]);
  const name = textAt(volume, ['name']);
  // Emptying a source's one field drops the source from the draft, but not from the form.
  const [source, setSource] = useState(Object.keys(mappingAt(volume, [])).find((key) => key !== 'name') ?? 'emptyDir');
  if (!SOURCES.some(({ value }) => value === source))
    return <Note>{`${name} is a ${source} volume, which is changed in the YAML.`}</Note>;
  function choose(chosen: string) {
    setSource(chosen);
    set({ name, [chosen]: chosen === 'ephemeral' ? { volumeClaimTemplate: { spec: claimSpec(classes) } } : {} });
  }
  return (
    <>
      <FieldRow>
        <TextField at="name" label="Name" />
        <Field label="Source">
          <Select value={source} options={SOURCES} onChange={choose} />
        </Field>
      </FieldRow>
      {source === 'persistentVolumeClaim' && (
        <TextField
          at={[source, 'claimName']}
          label="Claim"
          hint="Its pods can run only where that claim’s volume reaches."
        />
      )}
      {source === 'emptyDir' && <Note>By default, the Cluster Autoscaler keeps a node that has such a pod.</Note>}
      {source === 'ephemeral' && (
        <Within at={[source, 'volumeClaimTemplate', 'spec']}>
          <ClaimFields classes={classes} />
        </Within>
      )}
    </>
  );
}

export function VolumesFields({ workload, classes }: { workload: Written; classes: readonly string[] }) {
  const kind = textAt(workload, ['kind']);
  const [claims, volumes] = [
    ['spec', 'volumeClaimTemplates'],
    [...templatePath(kind), 'spec', 'volumes'],
  ];
  const name = freeName('data', [
    ...listAt(workload, claims).map((claim) => textAt(claim, ['metadata', 'name'])),
    ...listAt(workload, volumes).map((volume) => textAt(volume, ['name'])),
  ]);
  return (
    <>
      {kind === 'StatefulSet' && (
        <ListOf
          boxed
          at={claims}
          label="Disks that outlive their pod"
          hint="Each replica gets its own, and can then run only where that is."
          noun="disk"
          blank={{ metadata: { name }, spec: claimSpec(classes) }}
        >
          <TextField at={['metadata', 'name']} label="Name" />
          <Within at="spec">
            <ClaimFields classes={classes} />
          </Within>
        </ListOf>
      )}
      <ListOf
        boxed
        at={volumes}
        label="Volumes"
        hint="A disk ties a pod to its zone."
        noun="volume"
        blank={{ name, ephemeral: { volumeClaimTemplate: { spec: claimSpec(classes) } } }}
      >
        <VolumeFields classes={classes} />
      </ListOf>
    </>
  );
}

function classesNamedIn(workload: Written): Set<string> {
  const names = new Set<string>();
  mapValues(workload, (value, path) => (path.at(-1) === 'storageClassName' && names.add(textAt(value, [])), value));
  return names;
}

/** The StorageClasses that the form has named, and that the text lacks. */
export function missingClasses(before: Written, after: Written, classes: readonly string[]): Written[] {
  const known = new Set(['', ...classes, ...classesNamedIn(before)]);
  return [...classesNamedIn(after)]
    .filter((name) => !known.has(name))
    .map((name) => ({
      apiVersion: 'storage.k8s.io/v1',
      kind: 'StorageClass',
      metadata: { name },
      provisioner: 'disk.csi.example.com',
      volumeBindingMode: 'WaitForFirstConsumer',
    }));
}

import { useState, type ReactNode } from 'react';
import { parseRef, type Ref } from '../../core/kube/meta.ts';
import type { KubeObject, ObjectOfKind } from '../../core/kube/objects.ts';
import type { Definition } from '../../core/scenario/edits/definitions.ts';
import { Button } from '../kit/Button.tsx';
import { Dialog } from '../kit/Dialog.tsx';
import { useLoaded } from '../kit/useLoaded.ts';
import { whenCurrent } from '../state/engine.ts';
import { usePlayback } from '../state/playback.ts';
import { useRun } from '../state/run.ts';
import { showInEditor, useView } from '../state/view.ts';
import { callWorker } from '../state/workerClient.ts';
import { closeForm } from './openForm.ts';

/** The definition in force at the playhead; null if the text has none. */
export const findDefinition = (ref: Ref): Promise<Definition | null> =>
  callWorker(async (api) => api.definition(ref, usePlayback.getState().time));

export async function definitionOf(ref: Ref): Promise<Definition> {
  const [definition, { kind, name }] = [await findDefinition(ref), parseRef(ref)];
  if (definition) return definition;
  throw new Error(
    `No ${kind} called ${name} is written out in the text: it was made from other objects. Change those in the YAML.`,
  );
}

export const objectsOf = <Kind extends KubeObject['kind']>(kind: Kind, namespace = '') =>
  callWorker((api) => api.objectsOf(kind, namespace)) as Promise<ObjectOfKind<Kind>[]>;

/** Reads what a form starts from, once, and shows the form; or says why there can be none. */
export function Loading<Start>({
  load,
  children,
}: {
  load: () => Promise<Start>;
  children: (start: Start) => ReactNode;
}) {
  const [loadOnce] = useState(() => async () => {
    await whenCurrent();
    const [broken] = useRun.getState().errors;
    if (broken) throw new Error(`The YAML has an error on line ${broken.line}. Mend it or undo first.`);
    return { start: await load() };
  });
  const { value, error } = useLoaded(loadOnce);
  if (!error) return value && children(value.start);

  function openEditor() {
    const [broken] = useRun.getState().errors;
    closeForm();
    if (broken) showInEditor(broken.line);
    else useView.setState({ editorOpen: true });
  }

  return (
    <Dialog
      title="This needs the YAML"
      onClose={closeForm}
      footer={
        <Button variant="primary" onClick={openEditor}>
          Open the YAML
        </Button>
      }
    >
      <p>{error.message}</p>
    </Dialog>
  );
}

import type { Ref } from '../core/kube/meta.ts';
import { afterLoadingAll } from '../core/kube/onDemand.ts';
import type { Millis } from '../core/kube/time.ts';
import { parseDocument } from '../core/scenario/documents.ts';
import { EditRefused, type Edit } from '../core/scenario/edits/edit.ts';
import type { LinkOptions } from '../core/scenario/link/link.ts';
import { ScenarioLoader } from '../core/scenario/load.ts';
import type { LoadResult, Problem } from '../core/scenario/loadResult.ts';
import type { Session } from './session.ts';

type Edited = { readonly ok: true; readonly text: string } | { readonly ok: false; readonly message: string };

// These bring the `yaml` package, which is large, and the first screen needs none of it.
const edits = () => import('../core/scenario/edits/applyEdit.ts');
const definitions = () => import('../core/scenario/edits/definitions.ts');
const links = () => import('../core/scenario/link/link.ts');

const mayStandInAddress = (result: LoadResult): boolean =>
  result.ok && !result.scenario.objects.some(({ live }) => live);

export function documentApi(session: Session) {
  const pinnedLoader = new ScenarioLoader();
  const loadPinned = (text: string) => pinnedLoader.load([{ name: 'pinned.yaml', text }]);

  /** A pin that was made at a lesson's goal would give a solution away. */
  const sharedPin = (text: string, pinned: string | null) => {
    const result = session.check(text);
    return pinned !== null && result.ok && !result.scenario.lesson && loadPinned(pinned).ok ? pinned : null;
  };

  function firstError(text: string): Problem | null {
    const result = session.check(text);
    return result.ok ? null : (result.errors[0] ?? null);
  }

  return {
    /** Null for a file that can take the board's place. */
    refusalToOpen(text: string): string | null {
      const [result, error] = [session.check(text), firstError(text)];
      if (result.ok) return result.loaded.size > 0 ? null : 'It holds nothing that Skewlab simulates.';
      return `Line ${error?.line}: ${error?.message}`;
    },

    /** `to`, with the title, the notes and the lesson that `from` has. */
    withLessonOf: async (from: string, to: string) =>
      (await import('../core/scenario/edits/lessonText.ts')).withLessonOf(from, to),

    /** So that the first gesture need not wait for a download, nor for that code's first, slow run. */
    async warmUp(): Promise<void> {
      const { applyEdit } = await edits();
      let text = '';
      for (const time of [1, 2, 3])
        text = applyEdit(text, { type: 'act', action: { type: 'movePod', pod: 'default/web', node: 'a' } }, time);
    },

    /** Ahead of an import, whose load would otherwise begin again for each part that it finds missing. */
    fetchAllParts: () => void afterLoadingAll(() => {}).catch(() => {}),

    async edit(text: string, change: Edit, time: Millis): Promise<Edited> {
      try {
        const edited = (await edits()).applyEdit(text, change, time);
        const error = firstError(edited);
        return error ? { ok: false, message: error.message } : { ok: true, text: edited };
      } catch (error) {
        if (error instanceof EditRefused) return { ok: false, message: error.message };
        throw error;
      }
    },

    /** What a form starts from, in the last good text. */
    definition: async (ref: Ref, time: Millis) => (await definitions()).definitionOf(session.current.text, ref, time),

    printYaml: async (value: unknown) => (await import('../core/scenario/edits/render.ts')).renderBlock(value),

    async readYaml(text: string): Promise<unknown> {
      const parsed = parseDocument(text);
      if (parsed.ok) return parsed.value ?? {};
      const { syntaxFault } = await import('../core/scenario/text/syntaxFault.ts');
      const { line, message } = syntaxFault(text, parsed.line, parsed.reason);
      throw new Error(`Line ${line}: ${message}`);
    },

    /** For a form to offer or to find: the objects of a kind in a namespace, as loaded. */
    objectsOf: (kind: string, namespace: string) =>
      session.scenario.objects.filter((object) => object.kind === kind && object.namespace === namespace),

    wantedLabels: async () =>
      (await import('../core/scenario/edits/wantedLabels.ts')).wantedLabels(session.scenario.objects),

    jsonSchema: async () => (await import('../core/scenario/jsonSchema.ts')).scenarioJsonSchema(),

    readLink: async (fragment: string) => (await import('../core/scenario/link/encoding.ts')).decodeLink(fragment),

    /** Null for work that the address must not hold: from a live cluster, or too broken to find its secrets in. */
    async addressLink(
      text: string,
      pinned: string | null,
    ): Promise<{ fragment: string | null; whole: boolean } | null> {
      if (!mayStandInAddress(session.check(text)) || (pinned !== null && !mayStandInAddress(loadPinned(pinned))))
        return null;
      const other = sharedPin(text, pinned);
      const { fragment, whole } = (await links()).makeLink(text, other);
      return { fragment, whole: whole && other === pinned };
    },

    /** Of `text`, or of the last good one while that is broken. */
    async shareLink(text: string, pinned: string | null, options: LinkOptions) {
      const good = session.check(text).ok ? text : session.current.text;
      const link = (await links()).makeLink(good, sharedPin(good, pinned), options);
      return { ...link, error: options.neutralNames ? firstError(link.text) : null };
    },
  };
}

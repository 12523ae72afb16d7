import { compareText } from '../../kube/order.ts';
import { renderBlock } from '../edits/render.ts';
import { splitDocuments } from '../documents.ts';
import { itemsOf } from '../text/items.ts';
import { isMapping, mapValues, textAt, withValue, type Path, type Written } from '../../kube/written.ts';

/** Words, not whole names, are replaced, so that `web`, `web-1-3` and the pattern `web-.*` still fit together. */
const WORD = /(?<![A-Za-z\d])[A-Za-z][A-Za-z\d]*/g;

/** Words that mean something to Kubernetes, the autoscalers or Skewlab, and nothing about their user. */
const VOCABULARY = `default kube system node cluster critical scheduler autoscaler priority expander status tidb pd tikv
  pod template hash controller revision zone true false never latest on demand spot reserved io k8s kubernetes no provisioner
  hidden metadata name Pod Node Deployment StatefulSet DaemonSet ReplicaSet Job NodeGroup NodePool`.split(/\s+/);

const PUBLIC_KEY =
  /(^|\.)(kubernetes\.io|k8s\.io|k8s\.aws|karpenter\.sh|aws\.com|amazonaws\.com|google\.com|gke\.io|azure\.com|eksctl\.io|pingcap\.com|skewlab)\//;
/** Labels whose values describe a machine or a place, and are not the user's own. */
const DESCRIBING_KEY =
  /[./](zone|region|arch|os|(instance|sku|machine)-[\w-]+|capacity-?[tT]ype|spot|scalesetpriority)$/;
const KEYED_BY_LABEL = /^(labels|annotations|matchLabels|nodeSelector|lateLabels|selector)$/;
const NAMING_FIELD =
  /^(name|namespace|namespaces|image|node|nodeGroup|providerID|uid|path|server|hostname|\w+Name|volumeHandle)$/;
/** Fields whose values come from a fixed list. */
const FIXED_FIELD =
  /^(kind|apiVersion|operator|effect|type|status|phase|protocol|medium|whenUnsatisfiable|accessModes|reasons|launches|rule|for|at|\w+(Policy|Mode|Rule|After))$/;
const FIXED_SECTION = /^(clusterAutoscaler|karpenter|options|plugins|pluginConfig)$/;

const fieldOf = (path: Path): string => String(path.findLast((step) => typeof step === 'string'));
const isLabel = (path: Path, value: unknown): boolean =>
  KEYED_BY_LABEL.test(String(path.at(-2))) && typeof value === 'string';
const isLabelKey = (path: Path): boolean => /^(key|\w*[tT]opologyKey|\w*[mM]atchLabelKeys)$/.test(fieldOf(path));
const isFixed = (path: Path): boolean =>
  FIXED_FIELD.test(fieldOf(path)) || path.some((step) => FIXED_SECTION.test(String(step)));

/** The label that a value belongs to, in a map of labels or in an expression; empty for none. */
function labelOf(object: Written, path: Path, value: string): string {
  if (isLabel(path, value)) return fieldOf(path);
  const depth = fieldOf(path) === 'values' ? 2 : fieldOf(path) === 'value' ? 1 : 0;
  return depth > 0 ? textAt(object, [...path.slice(0, -depth), 'key']) : '';
}

function objectsIn(text: string): Written[] {
  const documents = splitDocuments(text).map((document) => itemsOf(document.text));
  const items = documents.flatMap((parsed) => ('items' in parsed ? parsed.items : []));
  // Its keys spell out names, and nothing reads it.
  return items.map(({ value }) => withValue(value, ['metadata', 'managedFields'], undefined));
}

function privateWords(objects: readonly Written[]): string[] {
  const [found, kept] = [new Set<string>(), new Set(VOCABULARY)];
  const note = (words: Set<string>, text: string) => text.match(WORD)?.forEach((word) => words.add(word));
  for (const object of objects) {
    mapValues(object, (value, path) => {
      if (typeof value !== 'string') return value;
      const label = labelOf(object, path, value);
      const key = label || (isLabelKey(path) ? value : '');
      if (key && !PUBLIC_KEY.test(key)) note(found, key);
      if (label) note(PUBLIC_KEY.test(label) && DESCRIBING_KEY.test(label) ? kept : found, value);
      else if (/^(zones?|instanceType)$/.test(fieldOf(path))) note(kept, value);
      else if (NAMING_FIELD.test(fieldOf(path)) && !isFixed(path)) note(found, value);
      return value;
    });
  }
  return [...found].filter((word) => word.length > 1 && !kept.has(word)).sort(compareText);
}

/**
 * The same objects under neutral names, without comments, title or notes. Zones, machine types and Kubernetes' own
 * labels stay. Ties are broken by name, so they may fall another way. All the texts `alongside` get the same names.
 */
export function replaceNames(text: string, alongside: readonly string[] = [text]): string {
  const words = privateWords(alongside.flatMap(objectsIn));
  // Equal widths keep the names in their order, which some ties follow.
  const numberOf = (index: number) => String(index + 1).padStart(String(words.length).length, '0');
  const neutral = new Map(words.map((word, index) => [word, `x${numberOf(index)}`]));
  const rename = (value: string) => value.replace(WORD, (word) => neutral.get(word) ?? word);
  const renameKey = (key: string) => (PUBLIC_KEY.test(key) ? key : rename(key));

  function change(value: unknown, path: Path): unknown {
    if (isMapping(value) && KEYED_BY_LABEL.test(fieldOf(path))) {
      const entries = Object.entries(value).map(([key, item]) => [
        typeof item === 'string' ? renameKey(key) : key,
        item,
      ]);
      return Object.fromEntries(entries);
    }
    if (typeof value !== 'string') return value;
    if (isLabel(path, value)) return rename(value);
    return isLabelKey(path) ? renameKey(value) : isFixed(path) ? value : rename(value);
  }

  const untitled = (object: Written) =>
    ['title', 'notes'].reduce((rest, field) => withValue(rest, ['spec', field], undefined), object);
  return objectsIn(text)
    .map((object) => `${renderBlock(mapValues(untitled(object), change))}\n`)
    .join('---\n');
}

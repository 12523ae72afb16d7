import { dump } from 'js-yaml';
import type { NodeGroup } from '../../kube/capacity.ts';
import type { Labels } from '../../kube/labels.ts';
import type { NodeTemplate } from '../../kube/node.ts';
import { formatQuantity, type Resources } from '../../kube/resources.ts';
import { formatDuration } from '../../kube/time.ts';
import type { Written } from '../../kube/written.ts';

export const yamlOf = (object: Written): string => dump(object, { skipInvalid: true, noRefs: true, lineWidth: -1 });

/** Joins documents, adding only the line ends and separators that they lack. */
export const joinDocuments = (texts: readonly string[]): string =>
  texts
    .filter((text) => text.trim() !== '')
    .map(
      (text, index) =>
        `${index === 0 || /^---(\s|$)/.test(text) ? '' : '---\n'}${text}${text.endsWith('\n') ? '' : '\n'}`,
    )
    .join('');

export const writtenQuantities = (resources: Resources): Written =>
  Object.fromEntries(Array.from(resources, ([name, amount]) => [name, formatQuantity(name, amount)]));

export const writtenLabels = (labels: Labels) => (labels.size > 0 ? Object.fromEntries(labels) : undefined);

/** The `spec` and `status` of a Node, or of a group's template. */
export const writtenMachine = ({ taints, allocatable, capacity }: NodeTemplate): Written => ({
  spec: taints.length > 0 ? { taints } : undefined,
  status: { allocatable: writtenQuantities(allocatable), capacity: writtenQuantities(capacity) },
});

export function writtenGroup({
  name,
  annotations,
  minSize,
  maxSize,
  size,
  bootTime,
  pricePerHour,
  pricedByType,
  zones,
  lateLabels,
  template,
}: NodeGroup): Written {
  return {
    apiVersion: 'skewlab/v1',
    kind: 'NodeGroup',
    metadata: { name, annotations: writtenLabels(annotations) },
    spec: {
      minSize,
      maxSize,
      size: size || undefined,
      bootTime: formatDuration(bootTime),
      pricePerHour: pricedByType ? undefined : pricePerHour || undefined,
      zones,
      lateLabels: writtenLabels(lateLabels),
      template: { metadata: { labels: writtenLabels(template.labels) }, ...writtenMachine(template) },
    },
  };
}

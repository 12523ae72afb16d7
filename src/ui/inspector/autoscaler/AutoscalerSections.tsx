import { parseRef } from '../../../core/kube/meta.ts';
import type { SlotProps } from '../slots.ts';
import { GroupSections } from './GroupSections.tsx';
import { ScaleDownSection } from './ScaleDownSection.tsx';
import { ScaleUpSection } from './ScaleUpSection.tsx';

export function AutoscalerSections({ selection }: SlotProps) {
  const { kind, namespace, name } = parseRef(selection);
  if (kind === 'Pod') return <ScaleUpSection pod={`${namespace}/${name}`} />;
  if (kind === 'Node') return <ScaleDownSection node={name} />;
  return kind === 'NodeGroup' ? <GroupSections group={name} /> : null;
}

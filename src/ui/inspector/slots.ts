import type { Ref } from '../../core/kube/meta.ts';

/** Each program explains the selection in sections of its own, and renders nothing where it has no part in it. */
export interface SlotProps {
  /** `Pod/namespace/name`, `Node/name` (also one that is still booting or planned), a workload, `NodeGroup/name` or `NodePool/name`. */
  selection: Ref;
}

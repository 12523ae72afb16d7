import { KARPENTER_FLAGS } from '../../kube/flags.ts';
import { listAt, stringAt, textAt, valueAt, type Written } from '../../kube/written.ts';
import { matters, OTHER_KARPENTER_FLAGS } from '../schema/flags.ts';

export const isKarpenterContainer = (container: unknown): boolean =>
  /(^|\/)karpenter(\/controller|-controller)?([:@]|$)/.test(stringAt(container, ['image']));

/** `BATCH_MAX_DURATION` sets `batch-max-duration`. Undefined for a variable that has no bearing on a run. */
function flagOfVariable(variable: string): string | undefined {
  const flag = variable.toLowerCase().replaceAll('_', '-');
  return Object.hasOwn(KARPENTER_FLAGS, flag) || matters(OTHER_KARPENTER_FLAGS, flag) ? flag : undefined;
}

/** The settings in its environment, where its chart puts them. One that comes from a ConfigMap or a Secret is `$(NAME)`. */
export function environmentFlagsOf(container: unknown): Written {
  return Object.fromEntries(
    listAt(container, ['env']).flatMap((variable) => {
      const name = stringAt(variable, ['name']);
      const flag = flagOfVariable(name);
      const value = valueAt(variable, ['valueFrom']) ? `$(${name})` : textAt(variable, ['value']);
      return flag && value ? [[flag, value]] : [];
    }),
  );
}

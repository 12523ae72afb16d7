import { useEffect, useState, type ComponentType, type ReactNode } from 'react';
import { notify } from '../state/notices.ts';

/**
 * A component whose code loads when it is first shown. React's own `lazy` shows it at the lowest priority, which a
 * playing clock can put off for seconds.
 */
export function onDemand<Props extends object>(
  load: () => Promise<{ default: ComponentType<Props> }>,
  meanwhile: ReactNode = null,
): ComponentType<Props> {
  let loaded: { default: ComponentType<Props> } | null = null;
  return function OnDemand(props: Props) {
    const [module, setModule] = useState(loaded);
    useEffect(() => {
      if (module) return;
      load().then(
        (arrived) => setModule((loaded = arrived)),
        () => notify('A part of the page could not be loaded. Check the connection, and reload.', { tone: 'bad' }),
      );
    }, [module]);
    return module ? <module.default {...props} /> : meanwhile;
  };
}

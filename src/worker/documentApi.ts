import type { Session } from './session.ts';

export function documentApi(_session: Session) {
  return {
    readLink: async (fragment: string) => (await import('../core/scenario/link/encoding.ts')).decodeLink(fragment),
  };
}

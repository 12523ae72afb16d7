import type { Session } from './session.ts';

export function documentApi(_session: Session) {
  return {};
}

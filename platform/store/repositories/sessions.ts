import type { Database } from '../database.ts';
import type { Sessions } from '../sessions.ts';

export type SessionTables = object;

export function createSessions(_database: Database): Sessions {
  return {};
}

import type { Database } from '../database.ts';
import type { Documents } from '../documents.ts';

export type DocumentTables = object;

export function createDocuments(_database: Database): Documents {
  return {};
}

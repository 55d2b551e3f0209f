import type { Database } from '../database.ts';
import type { Mail } from '../mail.ts';

export type MailTables = object;

export function createMail(_database: Database): Mail {
  return {};
}

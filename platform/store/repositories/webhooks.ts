import type { Database } from '../database.ts';
import type { Webhooks } from '../webhooks.ts';

export type WebhookTables = object;

export function createWebhooks(_database: Database): Webhooks {
  return {};
}

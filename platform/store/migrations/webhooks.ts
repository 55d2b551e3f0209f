import type { Migration } from './schema.ts';

export const webhooks: Migration = async () => {};

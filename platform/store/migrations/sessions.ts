import type { Migration } from './schema.ts';

export const sessions: Migration = async () => {};

import type { Migration } from './schema.ts';

export const documents: Migration = async () => {};

import type { Migration } from './schema.ts';

export const mail: Migration = async () => {};

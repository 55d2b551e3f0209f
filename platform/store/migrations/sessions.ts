import { createIndex, createTable, type Migration } from './schema.ts';

export const sessions: Migration = async (session) => {
  const columns = { token_hash: 'text', user_id: 'text', expires_at: 'text' } as const;
  await createTable(session, 'sessions', columns, ['token_hash']);
  await createIndex(session, 'sessions', 'user_id');
  await createIndex(session, 'sessions', 'expires_at');
};

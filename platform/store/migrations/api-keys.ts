import { createIndex, createTable, type Migration } from './schema.ts';

export const apiKeys: Migration = async (session) => {
  await createTable(
    session,
    'api_keys',
    {
      id: 'text',
      secret_hash: 'text',
      user_id: 'text',
      label: 'text',
      created_at: 'text',
      revoked_at: 'text or null',
    },
    ['id'],
  );
  await createIndex(session, 'api_keys', 'secret_hash');
};

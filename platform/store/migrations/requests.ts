import { createIndex, createTable, type Migration } from './schema.ts';

const request = {
  request_id: 'text',
  msp_id: 'text',
  user_id: 'text',
  action: 'text',
  subject: 'text',
  accepted_at: 'text',
} as const;

export const requests: Migration = async (session) => {
  await createTable(session, 'pending_requests', { ...request, send_id: 'text or null' }, [
    'request_id',
    'msp_id',
  ]);
  await createTable(session, 'sends', { id: 'text', started_at: 'text', lapsed: 'integer' }, [
    'id',
  ]);
  await createTable(
    session,
    'idempotency_keys',
    { key_hash: 'text', body_hash: 'text', ...request },
    ['key_hash'],
  );
  await createIndex(session, 'idempotency_keys', 'accepted_at');
};

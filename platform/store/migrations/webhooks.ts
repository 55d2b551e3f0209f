import { createIndex, createTable, type Migration } from './schema.ts';

const [text, integer] = ['text', 'integer'] as const;

export const webhooks: Migration = async (session) => {
  await createTable(session, 'duties', { name: text, holder: text, held_until: integer }, ['name']);
  await createTable(
    session,
    'webhooks',
    {
      user_id: text,
      slot: integer,
      id: text,
      url: text,
      created_at: text,
      registered_after: integer,
      secret: text,
      previous_secret: 'text or null',
      previous_until: 'integer or null',
      version: integer,
      attempts: integer,
      after_event: integer,
      horizon: integer,
      failures: integer,
      failing_since: 'integer or null',
      retry_at: 'integer or null',
      is_suspended: integer,
    },
    ['user_id', 'slot'],
  );
  await createIndex(session, 'webhooks', 'id');
  await createTable(
    session,
    'webhook_deliveries',
    { webhook_id: text, number: integer, delivery: text },
    ['webhook_id', 'number'],
  );
};

import { createIndex, createTable, type Migration } from './schema.ts';

const [text, integer] = ['text', 'integer'] as const;

export const mail: Migration = async (session) => {
  await createTable(session, 'mail_opt_outs', { user_id: text }, ['user_id']);
  await createTable(session, 'mail_cursor', { id: integer, since: integer, after_event: integer }, [
    'id',
  ]);
  await createTable(
    session,
    'mail_notices',
    {
      id: text,
      user_id: text,
      agreement_id: text,
      kind: text,
      text,
      noted_at: integer,
      is_sent: integer,
    },
    ['id'],
  );
  await createIndex(session, 'mail_notices', 'agreement_id');
  await session.db.schema
    .createIndex('mail_notices_by_is_sent')
    .on('mail_notices')
    .columns(['is_sent', 'user_id'])
    .execute();
};

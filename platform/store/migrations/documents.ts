import { sql } from 'kysely';
import { MENTIONS_A_DOCUMENT } from '../repositories/mentions.ts';
import { createTable, type Migration } from './schema.ts';

const [text, integer] = ['text', 'integer'] as const;

export const documents: Migration = async (session) => {
  const { db } = session;
  await createTable(session, 'uploads', { id: text, user_id: text, uploaded_at: text }, ['id']);
  await createTable(
    session,
    'mentions',
    { document_id: text, agreement_id: text, sha256: text, user_id: text, name: text },
    ['document_id', 'agreement_id', 'sha256'],
  );
  await createTable(session, 'mentions_read', { id: integer, block_number: integer }, ['id']);
  await db.insertInto('mentions_read').values({ id: 1, block_number: -1 }).execute();
  await sql`
    create index versions_with_documents on versions (block_number)
    where ${MENTIONS_A_DOCUMENT}`.execute(db);
};

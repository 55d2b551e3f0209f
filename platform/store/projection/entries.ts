import { agreedLines } from '../../../chaincode/domain/entries.ts';
import { insertAll } from '../bulk.ts';
import type { Session } from '../database.ts';
import { groupBy } from '../group-by.ts';
import type { Tables } from '../tables.ts';
import type { Version } from './outcomes.ts';

type EntryRow = Tables['entries'];

/** `storedIds` are those of the agreements that may have entries already. */
export async function storeEntries(
  session: Session,
  histories: Map<string, Version[]>,
  storedIds: string[],
): Promise<void> {
  const { db, dialect } = session;
  const ofAgreements = (ids: string[]) => dialect.isAmong('agreement_id', ids);
  const storedRows =
    storedIds.length > 0
      ? await db.selectFrom('entries').selectAll().where(ofAgreements(storedIds)).execute()
      : [];
  const stored = groupBy(storedRows, (row) => row.agreement_id);

  const outdated: string[] = [];
  const added: EntryRow[] = [];
  for (const [id, history] of histories) {
    const before = stored.get(id) ?? [];
    const after = history.reduce(entriesAfter, before);
    if (after.length === before.length && after.every((row) => before.includes(row))) continue;
    if (before.length > 0) outdated.push(id);
    added.push(...after);
  }
  if (outdated.length > 0) await db.deleteFrom('entries').where(ofAgreements(outdated)).execute();
  await insertAll(session, 'entries', added);
}

/** A row whose lines are unchanged stays, and so keeps the transaction that made them count. */
function entriesAfter(before: EntryRow[], { agreement, event }: Version): EntryRow[] {
  const unchanged = new Map(before.map((row) => [row.lines, row]));
  const groups = groupBy(agreedLines(agreement), (line) => `${line.period} ${line.isReversal}`);
  return [...groups.values()].map((group) => {
    const lines = JSON.stringify(group);
    const { period, isReversal } = group[0] as (typeof group)[number];
    return (
      unchanged.get(lines) ?? {
        period,
        agreement_id: agreement.id,
        is_reversal: Number(isReversal),
        tx_id: event.tx_id,
        block_number: event.block_number,
        lines,
      }
    );
  });
}

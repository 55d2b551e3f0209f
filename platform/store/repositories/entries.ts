import type { Database } from '../database.ts';
import { pages } from '../pages.ts';
import type { Entries, Entry } from '../store.ts';

type StoredLine = Omit<Entry, 'txId' | 'blockNumber'>;

export function createEntries(database: Database): Entries {
  return {
    async *read({ period, unit }) {
      const isWanted = (line: StoredLine) =>
        unit === undefined || line.provider === unit || line.receiver === unit;
      // Not a `where`: a page of a rare unit's rows would then take a scan of any length.
      const mayBeWanted = database.dialect.contains('lines', unit ? JSON.stringify(unit) : '');

      const snapshot = await database.snapshot();
      try {
        const all = snapshot.db
          .selectFrom('entries')
          .select(['period', 'agreement_id', 'is_reversal', 'tx_id', 'block_number'])
          .select((eb) => eb.case().when(mayBeWanted).then(eb.ref('lines')).end().as('lines'));
        const chosen =
          period === undefined
            ? pages(all, ['period', 'agreement_id', 'is_reversal'])
            : pages(all.where('period', '=', period), ['agreement_id', 'is_reversal']);
        for await (const rows of chosen) {
          const chunk = rows.flatMap((row) => {
            const lines: StoredLine[] = JSON.parse(row.lines ?? '[]');
            const origin = { txId: row.tx_id, blockNumber: row.block_number };
            return lines.filter(isWanted).map((line) => Object.assign(line, origin));
          });
          if (chunk.length > 0) yield chunk;
        }
      } finally {
        await snapshot.close();
      }
    },
  };
}

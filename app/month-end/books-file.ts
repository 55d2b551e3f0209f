import { inTurns } from '../../platform/async/turns.ts';
import type { DirectoryView } from '../access/directory-cache.ts';
import { readAmounts } from '../spreadsheets/amount-column.ts';
import { readDates } from '../spreadsheets/date-column.ts';
import { readTable } from '../spreadsheets/table-reader.ts';
import { BOOKS } from './file-columns.ts';
import { Totals } from './reconciliation.ts';
import { inAnyCase, readCurrency } from './spelling.ts';

/** What a unit booked in `period`. Rows that name another period are left out. */
export async function readBooks(
  file: Buffer,
  { directory, period, locale }: { directory: DirectoryView; period: string; locale?: string },
): Promise<Totals> {
  const table = await readTable(file, BOOKS);
  const amounts = await readAmounts(table, 'amount', (row) => readCurrency(table, row), locale);
  const periods = await readDates(table, 'period', 'period', locale);
  table.assertClean();

  const findUnit = inAnyCase(directory.units);
  const books = new Totals();
  for await (const slice of inTurns(table.rows.entries())) {
    for (const [index, row] of slice) {
      if ((periods[index] ?? period) !== period) continue;
      const typed = table.text(row, 'counterparty');
      const subject = {
        agreementId: table.text(row, 'agreement').normalize('NFKC'),
        // A counterparty that we do not know is a finding, not an error.
        counterparty: findUnit(typed)?.code ?? typed,
        currency: readCurrency(table, row) as string,
      };
      books.add(subject, amounts[index] as string);
    }
  }
  return books;
}

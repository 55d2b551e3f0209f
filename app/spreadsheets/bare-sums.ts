import { inTurns } from '../../platform/async/turns.ts';
import type { Readings } from './notation.ts';
import type { Table, TableRow } from './table.ts';

/** The most that any currency has. */
const PLACES = 4;

interface Line<K extends string> {
  row: TableRow<K>;
  currency?: string;
  amount?: string;
}

/**
 * A last row with only an amount may be a total, or a line whose other cells are merged with those
 * above. It passes as a total only if it is one: of its sheet or the file, in one currency or all.
 */
export async function checkBareSums<K extends string>(
  table: Table<K>,
  lines: Line<K>[],
  readingsOf: (row: TableRow<K>) => Readings,
): Promise<void> {
  const sums = new Map<string, bigint>();
  for await (const slice of inTurns(lines)) {
    for (const { row, currency, amount = '0' } of slice) {
      const { order } = row.sheet;
      for (const key of ['all', `${currency}`, `${order}`, `${order} ${currency}`]) {
        sums.set(key, (sums.get(key) ?? 0n) + scaled(amount));
      }
    }
  }
  const totals = new Set(sums.values());
  for (const row of table.bareSums) {
    const readings = readingsOf(row).filter((reading) => reading !== undefined);
    if (readings.length === 0 || readings.some((reading) => totals.has(scaled(reading)))) continue;
    const detail = 'The row has only an amount, which is not the sum of the rows above.';
    table.flag(row, table.layout.amount, `${detail} Fill in its other cells, or label it "Total".`);
  }
}

function scaled(decimal: string): bigint {
  const [whole, fraction = ''] = decimal.split('.');
  return BigInt(whole + fraction.padEnd(PLACES, '0').slice(0, PLACES));
}

import { mapInTurns } from '../../platform/async/turns.ts';
import { dateNotationOf, readDateText } from './date-text.ts';
import { quoted } from './file-refusal.ts';
import { provenBy, type Readings, settle, UNREADABLE } from './notation.ts';
import { type Cell, textOf } from './sheet.ts';
import type { Table } from './table.ts';

const FORMS = {
  period: { length: 7, example: 'a month such as 2026-11' },
  date: { length: 10, example: 'a date such as 2026-11-30' },
};

/** One ISO date or period for each row. `undefined` where the cell is empty, or was flagged. */
export async function readDates<K extends string>(
  table: Table<K>,
  key: K,
  form: keyof typeof FORMS,
  locale: string | undefined,
): Promise<(string | undefined)[]> {
  const { length, example } = FORMS[form];
  const cut = (date: string | undefined) =>
    date && date.length >= length ? date.slice(0, length) : undefined;
  const column = await mapInTurns(table.rows, (row) => ({
    row,
    readings: readingsOf(row.cells[key]),
  }));
  const evidence = {
    proven: provenBy(column.map(({ readings }) => readings)),
    stated: locale === undefined ? undefined : dateNotationOf(locale),
    examples: ['en-US', 'en-GB'] as const,
  };
  return mapInTurns(column, ({ row, readings }) => {
    const text = table.text(row, key);
    if (text === '') return undefined;
    const settled = settle(text, [cut(readings[0]), cut(readings[1])], evidence);
    if (!settled) return table.flag(row, key, `${quoted(text)} is not ${example}.`);
    return 'value' in settled ? settled.value : table.flag(row, key, settled.doubt);
  });
}

function readingsOf(cell: Cell | undefined): Readings {
  if (cell === undefined) return UNREADABLE;
  const serial = typeof cell === 'object' && 'asDate' in cell ? cell.asDate : undefined;
  return serial ? [serial, serial] : readDateText(textOf(cell));
}

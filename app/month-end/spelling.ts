import { isCurrency } from '../../chaincode/domain/money.ts';
import { quoted } from '../spreadsheets/file-refusal.ts';
import type { Table, TableRow } from '../spreadsheets/table.ts';

/** Finds an entry of the directory as typed, or else in another case or width if only one fits. */
export function inAnyCase<T>(entries: ReadonlyMap<string, T>): (typed: string) => T | undefined {
  const folded = new Map<string, T | undefined>();
  for (const [id, entry] of entries) {
    folded.set(id.toLowerCase(), folded.has(id.toLowerCase()) ? undefined : entry);
  }
  return (typed) => entries.get(typed) ?? folded.get(typed.normalize('NFKC').toLowerCase());
}

/** `undefined` where the cell is empty, or was flagged. */
export function readCurrency<K extends string>(
  table: Table<K | 'currency'>,
  row: TableRow<K | 'currency'>,
): string | undefined {
  const typed = table.text(row, 'currency');
  if (typed === '') return undefined;
  if (isCurrency(typed.toUpperCase())) return typed.toUpperCase();
  return table.flag(row, 'currency', `${quoted(typed)} is not an ISO 4217 code such as EUR.`);
}

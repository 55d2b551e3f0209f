import type { Unit } from '../../chaincode/domain/parties.ts';
import { mapInTurns } from '../../platform/async/turns.ts';
import type { DirectoryView } from '../access/directory-cache.ts';
import { readDates } from '../spreadsheets/date-column.ts';
import { quoted } from '../spreadsheets/file-refusal.ts';
import type { Table, TableRow } from '../spreadsheets/table.ts';
import type { RechargeKey } from './file-columns.ts';
import { inAnyCase, readCurrency } from './spelling.ts';

export interface Importer {
  /** The sender's unit, which provides every service in the file. */
  unit: Unit;
  directory: DirectoryView;
  locale?: string;
}

/** A row in the directory's spelling. A value is `undefined` where it is empty, or was flagged. */
export interface RechargeRow {
  source: TableRow<RechargeKey>;
  foreignUnit?: string;
  approver?: string;
  currency?: string;
  period?: string;
  date?: string;
  type?: string;
  amount?: string;
}

/** All that can be read from a row alone. Its amount waits for its agreement's currency. */
export async function readRechargeRows(
  table: Table<RechargeKey>,
  { unit, directory, locale }: Importer,
): Promise<RechargeRow[]> {
  const findUnit = inAnyCase(directory.units);
  const findUser = inAnyCase(directory.users);

  function checkLocalUnit(row: TableRow<RechargeKey>): void {
    const typed = table.text(row, 'localUnit');
    if (typed === '' || findUnit(typed)?.code === unit.code) return;
    table.flag(row, 'localUnit', `You can import for ${unit.code} only, not ${quoted(typed)}.`);
  }

  function foreignUnitOf(row: TableRow<RechargeKey>): string | undefined {
    const typed = table.text(row, 'foreignUnit');
    const code = findUnit(typed)?.code;
    if (!code) return table.flag(row, 'foreignUnit', `There is no unit ${quoted(typed)}.`);
    if (code === unit.code) return table.flag(row, 'foreignUnit', 'A unit cannot recharge itself.');
    return code;
  }

  function approverOf(row: TableRow<RechargeKey>, foreignUnit?: string): string | undefined {
    const typed = table.text(row, 'approver');
    const user = findUser(typed);
    if (!user) return table.flag(row, 'approver', `There is no user ${quoted(typed)}.`);
    if (user.disabled) return table.flag(row, 'approver', `${user.id} is disabled.`);
    const wanted = foreignUnit ?? user.unit;
    if (user.unit === wanted && user.roles.includes('approver')) return user.id;
    return table.flag(row, 'approver', `${user.id} is not an approver of ${wanted}.`);
  }

  const periods = await readDates(table, 'period', 'period', locale);
  const dates = await readDates(table, 'date', 'date', locale);
  return mapInTurns(table.rows, (source, index) => {
    checkLocalUnit(source);
    const foreignUnit = foreignUnitOf(source);
    return {
      source,
      foreignUnit,
      approver: approverOf(source, foreignUnit),
      currency: readCurrency(table, source),
      period: periods[index],
      date: dates[index],
      type: table.text(source, 'type') || undefined,
    };
  });
}

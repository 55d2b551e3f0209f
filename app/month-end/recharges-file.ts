import { parseBody } from '../../chaincode/domain/parse-body.ts';
import type { Unit } from '../../chaincode/domain/parties.ts';
import { Refusal } from '../../chaincode/domain/refusal.ts';
import type { TermsInput } from '../../chaincode/domain/shapes.ts';
import { inTurns, mapInTurns } from '../../platform/async/turns.ts';
import { readAmounts } from '../spreadsheets/amount-column.ts';
import type { ColumnName } from '../spreadsheets/columns.ts';
import { badRows, quoted } from '../spreadsheets/file-refusal.ts';
import type { Reading } from '../spreadsheets/reading.ts';
import type { Table, TableRow } from '../spreadsheets/table.ts';
import { readTable } from '../spreadsheets/table-reader.ts';
import { refuseLookalikes } from '../spreadsheets/unread-columns.ts';
import { rechargesLayout } from './file-columns.ts';
import { type Importer, type RechargeRow, readRechargeRows } from './recharge-rows.ts';

type RowPlace = Pick<TableRow, 'sheet' | 'number'>;

export interface Imported {
  terms: TermsInput & { _id: string };
  /** Where each of its lines stands in the file, in the order of the terms. */
  rows: [RowPlace, ...RowPlace[]];
}

type Rows = [RechargeRow, ...RechargeRow[]];

const COLUMN_OF_FIELD: Record<string, ColumnName> = {
  type: 'Type',
  description: 'Description',
  costCentre: 'Cost Centre',
  account: 'Account',
  period: 'Period',
  creationDate: 'Date',
};

/** What all rows of an agreement have in common. */
const SHARED = { localUnit: 'Local BU', currency: 'Currency', type: 'Type', date: 'Date' } as const;

/** The agreements in a file, in the order of their first rows, or a refusal with every bad row. */
export async function readRecharges(
  file: Buffer,
  importer: Importer,
): Promise<{ agreements: Imported[]; reading: Reading }> {
  const { options } = importer;
  const table = await readTable(file, rechargesLayout(options.profile), options);
  if (table.rows.length === 0) {
    table.assertClean();
    throw badRows([{ row: 1, column: '', detail: 'There are no rows below the header.' }]);
  }
  const rows = await readRechargeRows(table, importer);
  const groups: Rows[] = [];
  const byId = new Map<string, Rows>();
  for await (const slice of inTurns(rows)) {
    for (const row of slice) {
      const id = table.text(row.source, 'Agreement');
      const group = byId.get(id) ?? ([] as unknown as Rows);
      if (group.push(row) === 1) groups.push(group);
      if (id !== '') byId.set(id, group);
    }
  }

  const currencies = new Map<RechargeRow['source'], string | undefined>();
  await mapInTurns(groups, (group) => {
    for (const key of ['localUnit', 'currency', 'type', 'date'] as const)
      shareValue(table, group, key);
    const unit = settleLocalUnit(table, group, importer);
    requirePeriods(table, group);
    applyDefaults(table, group, unit, importer.defaultPeriod);
    for (const row of group) currencies.set(row.source, row.currency);
  });
  noteDefaultUnit(table, rows, importer);
  const positive = options.profile?.positive ?? 'debit';
  const amounts = await readAmounts(
    table,
    (row) => currencies.get(row),
    () => positive,
  );
  for (const [index, row] of rows.entries()) row.amount = amounts[index];

  const agreements: Imported[] = [];
  for await (const slice of inTurns(groups, (group) => group.length)) {
    agreements.push(...slice.map((group) => agreementOf(table, group, importer)));
  }
  table.assertClean();
  return { agreements, reading: table.reading() };
}

/** An agreement has one local unit, currency, type and date. A row may leave them to another. */
function shareValue(table: Table, rows: Rows, key: keyof typeof SHARED) {
  const first = rows.find((row) => row[key] !== undefined);
  const shared = first?.[key];
  if (!first || !shared) return;
  for (const row of rows) {
    if (!row.source.cells[SHARED[key]]) row[key] = shared;
    const own: string = row[key] ?? shared;
    if (own === shared) continue;
    const contradiction = `${quoted(own)} contradicts ${quoted(shared)} in row ${first.source.number}`;
    table.flag(
      row.source,
      SHARED[key],
      `${contradiction}: an agreement has one ${key === 'localUnit' ? 'local unit' : key}.`,
    );
  }
}

/** For one who acts for several units, a blank could mean "as above" as well as "my own". */
function settleLocalUnit(table: Table, rows: Rows, { user, unit, directory }: Importer): Unit {
  const local = directory.findUnit(rows[0].localUnit ?? unit.code) as Unit;
  for (const row of rows) {
    const { source } = row;
    const isBlank = !row.localUnit && !source.cells['Local BU'];
    if (isBlank && user.otherUnits && source.sheet.header.found.has('Local BU')) {
      table.flag(source, 'Local BU', 'Local BU is empty, and you act for several units.');
    }
    if (row.foreignUnit !== local.code) continue;
    row.foreignUnit = table.flag(source, 'Foreign BU', 'A unit cannot recharge itself.');
  }
  return local;
}

function noteDefaultUnit(table: Table, rows: RechargeRow[], { user, unit }: Importer): void {
  if (!user.otherUnits) return;
  const sheets = new Set(rows.filter((row) => !row.localUnit).map(({ source }) => source.sheet));
  for (const sheet of sheets) {
    table.notices.add({ sheet }, 'DEFAULT_USED', `No Local BU is given, so it is ${unit.code}.`);
  }
}

/**
 * If other rows of the agreement have a period, a blank is ambiguous: it could mean "the same" or
 * "the default".
 */
function requirePeriods(table: Table, rows: Rows): void {
  if (!rows.some(({ period }) => period)) return;
  for (const { source } of rows) {
    if (source.cells.Period) continue;
    table.flag(source, 'Period', 'Period is empty, but other rows of this agreement have one.');
  }
}

/** For an agreement with no currency or no period on any row: using a default gets a notice. */
function applyDefaults(table: Table, rows: Rows, unit: Unit, defaultPeriod: string): void {
  for (const row of rows) {
    const { source, date } = row;
    const assumed: string[] = [];
    if (!source.cells.Currency && !row.currency) {
      row.currency = unit.currency;
      refuseLookalikes(table, source.sheet, 'Currency', unit.currency);
      assumed.push(`No currency is given, so it is ${unit.currency}, that of ${unit.code}.`);
    }
    if (!source.cells.Period) {
      refuseLookalikes(table, source.sheet, 'Period', date?.slice(0, 7) ?? defaultPeriod);
    }
    if (!source.cells.Period && !date) {
      refuseLookalikes(table, source.sheet, 'Date', defaultPeriod);
      assumed.push(`No period is given, so it is the month of the import, ${defaultPeriod}.`);
    }
    if (assumed.length > 0) table.notices.add(source, 'DEFAULT_USED', assumed.join(' '));
  }
}

/** A bad value is replaced by a valid placeholder, so that the remaining errors are still found. */
function agreementOf(table: Table, rows: Rows, { unit }: Importer): Imported {
  const text = ({ source }: RechargeRow, key: ColumnName) => table.text(source, key) || undefined;
  const [first] = rows;
  const byUnit = new Map<string, RechargeRow[]>();
  for (const row of rows) {
    const foreignUnit = row.foreignUnit ?? 'unknown';
    const own = byUnit.get(foreignUnit) ?? [];
    own.push(row);
    byUnit.set(foreignUnit, own);
  }
  const terms = {
    _id: table.text(first.source, 'Agreement'),
    type: first.type,
    description: rows.map((row) => text(row, 'Description')).find(Boolean),
    creationDate: first.date,
    localBUName: first.localUnit ?? unit.code,
    currency: first.currency,
    foreignBURechargeDetails: [...byUnit].map(([foreignBUName, own]) => ({
      foreignBUName,
      foreignBURecharge: own.map((row) => ({
        foreignBUAmount: (row.currency === first.currency && row.amount) || '0',
        foreignBUApproverId: row.approver ?? 'unknown',
        period: row.period,
        costCentre: text(row, 'Cost Centre'),
        account: text(row, 'Account'),
        description: text(row, 'Line Description') ?? text(row, 'Description'),
        ...row.percents,
      })),
    })),
  };
  const lines = [...byUnit.values()];
  try {
    parseBody('create', terms);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    for (const { pointer, detail } of error.errors ?? [{ pointer: '', detail: error.message }]) {
      const steps = pointer.split('/');
      const row = lines[Number(steps[2])]?.[Number(steps[4])] ?? first;
      table.flag(row.source, COLUMN_OF_FIELD[steps.at(-1) ?? ''] ?? 'Agreement', `${detail}.`);
    }
  }
  const places = lines.flat().map(({ source: { sheet, number } }) => ({ sheet, number }));
  return { terms, rows: places as Imported['rows'] };
}

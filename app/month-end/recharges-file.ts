import { Refusal } from '../../chaincode/domain/refusal.ts';
import { parseBody, type TermsInput } from '../../chaincode/domain/shapes.ts';
import { inTurns, mapInTurns } from '../../platform/async/turns.ts';
import { readAmounts } from '../spreadsheets/amount-column.ts';
import { badRows, quoted, type RowError } from '../spreadsheets/file-refusal.ts';
import type { Table } from '../spreadsheets/table.ts';
import { readTable } from '../spreadsheets/table-reader.ts';
import { RECHARGES, type RechargeKey } from './file-columns.ts';
import { type Importer, type RechargeRow, readRechargeRows } from './recharge-rows.ts';

export interface Imported {
  terms: TermsInput & { _id: string };
  /** Its first row. */
  place: Pick<RowError, 'sheet' | 'row'>;
}

type Rows = [RechargeRow, ...RechargeRow[]];

const COLUMN_OF_FIELD: Record<string, RechargeKey> = {
  type: 'type',
  description: 'description',
  costCentre: 'costCentre',
  account: 'account',
};

/** The agreements in a file, in the order of their first rows, or a refusal with every bad row. */
export async function readRecharges(
  file: Buffer,
  importer: Importer,
): Promise<{ agreements: Imported[]; ignoredColumns: string[] }> {
  const table = await readTable(file, RECHARGES);
  if (table.rows.length === 0) {
    throw badRows([{ row: 1, column: '', detail: 'There are no rows below the header.' }]);
  }
  const rows = await readRechargeRows(table, importer);
  const groups: Rows[] = [];
  const byId = new Map<string, Rows>();
  for await (const slice of inTurns(rows)) {
    for (const row of slice) {
      const id = table.text(row.source, 'agreement');
      const group = byId.get(id) ?? ([] as unknown as Rows);
      if (group.push(row) === 1) groups.push(group);
      if (id !== '') byId.set(id, group);
    }
  }

  const currencies = new Map<RechargeRow['source'], string | undefined>();
  await mapInTurns(groups, (group) => {
    for (const key of ['currency', 'type', 'date'] as const) shareValue(table, group, key);
    requirePeriods(table, group);
    for (const row of group) {
      if (!row.source.cells.currency) row.currency ??= importer.unit.currency;
      currencies.set(row.source, row.currency);
    }
  });
  const amounts = await readAmounts(table, 'amount', (row) => currencies.get(row), importer.locale);
  for (const [index, row] of rows.entries()) row.amount = amounts[index];

  const agreements: Imported[] = [];
  for await (const slice of inTurns(groups, (group) => group.length)) {
    agreements.push(...slice.map((group) => agreementOf(table, group, importer)));
  }
  table.assertClean();
  return { agreements, ignoredColumns: [...table.ignoredColumns] };
}

/** An agreement has one currency, type and date. A row may leave them to another. */
function shareValue(table: Table<RechargeKey>, rows: Rows, key: 'currency' | 'type' | 'date') {
  const first = rows.find((row) => row[key] !== undefined);
  const shared = first?.[key];
  if (!first || !shared) return;
  for (const row of rows) {
    if (!row.source.cells[key]) row[key] = shared;
    const own: string = row[key] ?? shared;
    if (own === shared) continue;
    const contradiction = `${quoted(own)} contradicts ${quoted(shared)} in row ${first.source.number}`;
    table.flag(row.source, key, `${contradiction}: an agreement has one ${key}.`);
  }
}

/** Beside a filled period, a blank may mean "the same" as well as "the default". */
function requirePeriods(table: Table<RechargeKey>, rows: Rows): void {
  if (!rows.some(({ period }) => period)) return;
  for (const { source } of rows) {
    if (source.cells.period) continue;
    table.flag(source, 'period', 'Period is empty, but other rows of this agreement have one.');
  }
}

/** Flagged values get stand-ins that pass, so that the remaining errors are still found. */
function agreementOf(table: Table<RechargeKey>, rows: Rows, { unit }: Importer): Imported {
  const text = ({ source }: RechargeRow, key: RechargeKey) => table.text(source, key) || undefined;
  const [first] = rows;
  const byUnit = new Map<string, RechargeRow[]>();
  for (const row of rows) {
    const foreignUnit = row.foreignUnit ?? 'unknown';
    const own = byUnit.get(foreignUnit) ?? [];
    own.push(row);
    byUnit.set(foreignUnit, own);
  }
  const terms = {
    _id: table.text(first.source, 'agreement'),
    type: first.type,
    description: rows.map((row) => text(row, 'description')).find(Boolean),
    creationDate: first.date,
    localBUName: unit.code,
    currency: first.currency,
    foreignBURechargeDetails: [...byUnit].map(([foreignBUName, own]) => ({
      foreignBUName,
      foreignBURecharge: own.map((row) => ({
        foreignBUAmount: (row.currency === first.currency && row.amount) || '0',
        foreignBUApproverId: row.approver ?? 'unknown',
        period: row.period,
        costCentre: text(row, 'costCentre'),
        account: text(row, 'account'),
        description: text(row, 'lineDescription') ?? text(row, 'description'),
      })),
    })),
  };
  try {
    parseBody('create', terms);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    const lines = [...byUnit.values()];
    for (const { pointer, detail } of error.errors ?? [{ pointer: '', detail: error.message }]) {
      const steps = pointer.split('/');
      const row = lines[Number(steps[2])]?.[Number(steps[4])] ?? first;
      table.flag(row.source, COLUMN_OF_FIELD[steps.at(-1) ?? ''] ?? 'agreement', `${detail}.`);
    }
  }
  return { terms, place: { sheet: first.source.sheet.name, row: first.source.number } };
}

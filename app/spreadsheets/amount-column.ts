import { fromMinor, minorUnits, toMinor } from '../../chaincode/domain/money.ts';
import { Refusal } from '../../chaincode/domain/refusal.ts';
import { mapInTurns } from '../../platform/async/turns.ts';
import {
  type AmountText,
  decimalNotationOf,
  readAmountText,
  readScientific,
  signFits,
} from './amount-text.ts';
import { checkBareSums } from './bare-sums.ts';
import { quoted } from './file-refusal.ts';
import { splitNote } from './header.ts';
import { type Evidence, provenBy, type Readings, settle } from './notation.ts';
import { type Cell, isNumber, textOf } from './sheet.ts';
import type { Table, TableRow } from './table.ts';

/** Words in a heading's note that say nothing of its currency, scale or sign. */
const HARMLESS =
  /\b(in|net|netto|gross|brutto|(ex|in)[ck]l(uding)?|ex|of|vat|tax|mwst|ht|ttc|required|signed|(local|transaction|agreement) currency)\b|\+\/-/gi;

/**
 * One exact amount for each row, with its currency's minor units. `undefined` where the cell was
 * flagged, or the row has no valid currency.
 */
export async function readAmounts<K extends string>(
  table: Table<K>,
  key: K,
  currencyOf: (row: TableRow<K>) => string | undefined,
  locale: string | undefined,
): Promise<(string | undefined)[]> {
  const column = await mapInTurns(table.rows, (row) => ({
    row,
    currency: currencyOf(row),
    ...amountOf(row.cells[key], currencyOf(row)),
  }));
  const shown = provenBy(column.map(({ readings }) => readings));
  const evidence: Evidence = {
    proven: shown,
    stated: locale === undefined ? undefined : decimalNotationOf(locale),
    examples: ['en-US', 'de-DE'],
  };
  const isUndecided = shown.size === 0 && locale === undefined;

  const amounts = await mapInTurns(column, ({ row, currency, readings, sign }) => {
    const text = table.text(row, key);
    const possible = isUndecided && currency ? withoutFractions(readings, currency) : readings;
    const settled = settle(text, possible, evidence);
    if (!settled) return table.flag(row, key, whyUnreadable(text));
    if ('doubt' in settled) return table.flag(row, key, settled.doubt);
    if (!currency) return undefined;
    // A heading such as "Amount (EUR)" or "Amount (000s)" speaks for every cell under it.
    const heading = row.sheet.header.places.get(key)?.heading ?? '';
    const note = splitNote(heading)
      .note.replace(HARMLESS, '')
      .replace(/[\s,.]/g, '');
    if (!signFits(sign, currency) || !signFits(note, currency)) {
      const culprit = signFits(sign, currency) ? `The heading ${quoted(heading)}` : quoted(text);
      return table.flag(row, key, `${culprit} does not fit this row's currency, ${currency}.`);
    }
    const cell = row.cells[key];
    // Formats are often careless, so one counts only where nothing else names the currency.
    if (
      isNumber(cell) &&
      !table.text(row, table.layout.currency) &&
      !signFits(cell.sign, currency)
    ) {
      const detail = `The cell is shown in ${cell.sign}, but its currency would be ${currency}.`;
      return table.flag(row, key, `${detail} Name the currency in a Currency column.`);
    }
    try {
      return fromMinor(toMinor(settled.value, currency), currency);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return table.flag(row, key, `${quoted(text)} cannot be held exactly. ${error.message}.`);
    }
  });
  if (table.bareSums.length > 0 && !amounts.includes(undefined)) {
    const lines = column.map(({ row, currency }, i) => ({ row, currency, amount: amounts[i] }));
    await checkBareSums(table, lines, (row) => amountOf(row.cells[key]).readings);
  }
  return amounts;
}

function whyUnreadable(text: string): string {
  return /\de[-+]?\d+$/i.test(text)
    ? `${quoted(text)} is in scientific notation, which drops digits. Write the amount out.`
    : `${quoted(text)} is not an amount such as 1200.50.`;
}

function amountOf(cell: Cell | undefined, currency?: string): AmountText {
  const exact = isNumber(cell)
    ? cell.number
    : currency && readScientific(textOf(cell), minorUnits(currency));
  if (exact) return { readings: [exact, exact], sign: '' };
  return readAmountText(typeof cell === 'string' ? cell.trim() : '');
}

/**
 * Nobody writes 1.234 yen and means a fraction. But 1.234 dollars may well be a share that was
 * never rounded, so a currency with decimals settles nothing.
 */
function withoutFractions(readings: Readings, currency: string): Readings {
  if (minorUnits(currency) > 0 || readings.includes(undefined)) return readings;
  const whole = (reading: string | undefined) =>
    /\.\d*[1-9]/.test(reading ?? '') ? undefined : reading;
  return [whole(readings[0]), whole(readings[1])];
}

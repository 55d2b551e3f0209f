import { fromMinor, minorUnits, toMinor } from '../../chaincode/domain/money.ts';
import { Refusal } from '../../chaincode/domain/refusal.ts';
import { mapInTurns } from '../../platform/async/turns.ts';
import { type AmountText, decimalNotationOf, readAmountText, signFits } from './amount-text.ts';
import { quoted } from './file-refusal.ts';
import { type Evidence, provenBy, type Readings, settle } from './notation.ts';
import type { Cell } from './sheet.ts';
import type { Table, TableRow } from './table.ts';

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
    ...amountOf(row.cells[key]),
  }));
  const shown = provenBy(column.map(({ readings }) => readings));
  const evidence: Evidence = {
    proven: shown,
    stated: locale === undefined ? undefined : decimalNotationOf(locale),
    examples: ['en-US', 'de-DE'],
  };
  const isUndecided = shown.size === 0 && locale === undefined;

  return mapInTurns(column, ({ row, currency, readings, sign }) => {
    const text = table.text(row, key);
    const possible = isUndecided && currency ? withoutFractions(readings, currency) : readings;
    const settled = settle(text, possible, evidence);
    if (!settled) return table.flag(row, key, whyUnreadable(text));
    if ('doubt' in settled) return table.flag(row, key, settled.doubt);
    if (!currency) return undefined;
    // A heading such as "Amount (EUR)" or "Amount (000s)" speaks for every cell under it.
    const heading = row.sheet.header.places.get(key)?.heading ?? '';
    const note = /[([](.*)[)\]]/.exec(heading)?.[1]?.replace(/^in /, '') ?? '';
    if (!signFits(sign, currency) || !signFits(note.trim(), currency)) {
      const culprit = signFits(sign, currency) ? `The heading ${quoted(heading)}` : quoted(text);
      return table.flag(row, key, `${culprit} does not fit this row's currency, ${currency}.`);
    }
    try {
      return fromMinor(toMinor(settled.value, currency), currency);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return table.flag(row, key, `${quoted(text)} cannot be held exactly. ${error.message}.`);
    }
  });
}

function whyUnreadable(text: string): string {
  return /\de[-+]?\d+$/i.test(text)
    ? `${quoted(text)} is in scientific notation, which drops digits. Write the amount out.`
    : `${quoted(text)} is not an amount such as 1200.50.`;
}

function amountOf(cell: Cell | undefined): AmountText {
  if (typeof cell === 'object' && 'number' in cell) {
    return { readings: [cell.number, cell.number], sign: '' };
  }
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

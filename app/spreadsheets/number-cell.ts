import type { Cell } from './sheet.ts';

/** What a cell's number format says about its meaning. */
export interface NumberFormat {
  isDate: boolean;
  /** The digits that a format such as `000000` pads to. */
  width: number;
  sign: string;
}

export const GENERAL: NumberFormat = { isDate: false, width: 0, sign: '' };

const BUILT_IN_DATES = /^(1[4-7]|22|2[7-9]|3[01456]|5[0-8])$/;
const DAY_MS = 86_400_000;

/** Excel shows and keeps 15 digits. What a file holds beyond them is binary noise. */
const EXCEL_DIGITS = new Intl.NumberFormat('en-US', {
  useGrouping: false,
  maximumSignificantDigits: 15,
});

export function numberFormat(id: string, code: string | undefined): NumberFormat {
  if (code === undefined) return { ...GENERAL, isDate: BUILT_IN_DATES.test(id) };
  const symbols = code.slice(0, 255).replace(/"[^"]*"|\[[^\]]*\]|[\\_*]./g, '');
  return {
    isDate: /yy|mmm|d.*m|m.*d/i.test(symbols),
    width: /^0+(?=;|$)/.exec(symbols)?.[0].length ?? 0,
    sign: signIn(code.slice(0, 255)),
  };
}

/** `[$€-407]` and `[$USD]` name a currency, as a bare or quoted sign does. `[$-409]` names none. */
function signIn(code: string): string {
  const named = /\[\$([^\]-]+)/.exec(code)?.[1];
  return named ?? /\p{Sc}/u.exec(code.replace(/\[[^\]]*\]|[_*]./g, ''))?.[0] ?? '';
}

export function numberCell(stored: string, format: NumberFormat, is1904: boolean): Cell {
  const value = Number(stored);
  if (!Number.isFinite(value)) return { fault: 'The cell holds a number that cannot be read.' };
  const asDate = serialDate(value, is1904);
  if (format.isDate && asDate) return { date: asDate };
  const number = /^-?\d{1,15}$/.test(stored) ? stored : EXCEL_DIGITS.format(value);
  const shown = /^\d+$/.test(number) ? number.padStart(format.width, '0') : number;
  return { number, shown, sign: format.sign, asDate };
}

/** The day that Excel means by a number, if it lies between 1970 and 2099. */
export function serialDate(serial: number, is1904 = false): string | undefined {
  const days = Math.floor(serial) - (is1904 ? 24_107 : 25_569);
  if (!(days >= 0 && days < 47_482)) return undefined;
  return new Date(days * DAY_MS).toISOString().slice(0, 10);
}

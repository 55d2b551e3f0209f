import { type Notation, type Readings, UNREADABLE } from './notation.ts';

export interface AmountText {
  /** Plain decimals: with a decimal point, and with a decimal comma. */
  readings: Readings;
  /** The currency sign or code written with it, if any. */
  sign: string;
}

const MAX_LENGTH = 60;
const PARTS = /^(\D*?)([.,]?\d(?:[\d.,' ]*\d)?)([.,]--?)?(\D*)$/;

/** Thousands, or Indian lakhs and crores. One mark throughout, and no leading zero. */
const GROUPED = /^[1-9](?:\d{0,2}([.,' ])\d{3}(?:\1\d{3})*|\d?(?:,\d\d)+,\d{3})$/;

export function readAmountText(written: string): AmountText {
  const parts = written.length <= MAX_LENGTH && PARTS.exec(simplified(written));
  if (!parts) return { readings: UNREADABLE, sign: '' };
  const [, before = '', digits = '', noCents, after = ''] = parts;
  const around = `${before}#${after}`.replaceAll(' ', '');
  const minuses = around.match(/-|\(.*#.*\)|CR$/gi) ?? [];
  const sign = around.replace(/[CD]R$/i, (mark, at) => (around[at - 1] === '#' ? '' : mark));
  const isCredit = minuses.length > 0;
  const bare = sign.replace(/\((.*#.*)\)/, '$1').replace(/[-+#]/g, '');
  const isMuddled =
    minuses.length > 1 || /[()]/.test(bare) || (isCredit && /\+|-.*\)|#DR$/i.test(around));
  if (isMuddled) return { readings: UNREADABLE, sign: '' };
  const number = noCents ? `${digits}${noCents[0]}0` : digits;
  const read = (mark: string) => plainDecimal(number, mark, isCredit);
  return { readings: [read('.'), read(',')], sign: bare };
}

/** `1.49518E+03` as a plain decimal, but only if its digits reach that many places: none is lost. */
export function readScientific(written: string, places: number): string | undefined {
  const parts = /^([-+]?\d)[.,](\d{1,30})e\+?(\d\d?)$/i.exec(written);
  const [, first, rest = '', exponent] = parts ?? [];
  const shift = Number(exponent);
  if (!parts || rest.length - shift < places) return undefined;
  return `${first}${rest.slice(0, shift)}.${rest.slice(shift) || '0'}`;
}

function simplified(written: string): string {
  return written
    .replace(/[\uff01-\uff5e]/g, (wide) => String.fromCharCode(wide.charCodeAt(0) - 0xfee0))
    .replace(/[\u200b-\u200f]/g, '')
    .replace(/\s+/g, ' ')
    .replace(/[−–—▲△]/g, '-')
    .replace(/[’ʼ]/g, "'")
    .replace(/(\p{L})\./gu, '$1 ')
    .trim();
}

function plainDecimal(number: string, mark: string, isCredit: boolean): string | undefined {
  const [whole = '', fraction = '', ...more] = number.split(mark);
  const isWellFormed = /^\d*$/.test(fraction) && (/^\d*$/.test(whole) || GROUPED.test(whole));
  if (more.length > 0 || !isWellFormed) return undefined;
  const units = whole.replace(/\D/g, '').replace(/^0+/, '') || '0';
  return `${isCredit ? '-' : ''}${units}${fraction && `.${fraction}`}`;
}

export function decimalNotationOf(locale: string): Notation {
  const parts = new Intl.NumberFormat(locale).formatToParts(1.5);
  return parts.some(({ type, value }) => type === 'decimal' && value === ',') ? 1 : 0;
}

const LOCAL_SIGNS = new Map([
  ['JPY', ['円', '￥']],
  ['CNY', ['元', 'RMB']],
  ['CHF', ['FR', 'SFR']],
  ['INR', ['RS']],
]);

const signsByCurrency = new Map<string, string[]>();

/** Whether a sign can stand for this ISO 4217 currency: `$`, `C$`, `CA$` and `CAD` all fit CAD. */
export function signFits(sign: string, currency: string): boolean {
  let signs = signsByCurrency.get(currency);
  if (!signs) {
    const symbol = new Intl.NumberFormat('en', {
      style: 'currency',
      currency,
      currencyDisplay: 'narrowSymbol',
    })
      .formatToParts(0)
      .find(({ type }) => type === 'currency')
      ?.value.toUpperCase();
    signs = [0, 1, 2, 3]
      .map((length) => currency.slice(0, length))
      .flatMap((country) => [`${country}${symbol}`, `${symbol}${country}`])
      .concat('', currency, LOCAL_SIGNS.get(currency) ?? []);
    signsByCurrency.set(currency, signs);
  }
  return signs.includes(sign.toUpperCase());
}

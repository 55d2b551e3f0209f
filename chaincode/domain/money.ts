import currencies from 'currency-codes';
import { Refusal } from './refusal.ts';

// `Intl` disagrees with ISO 4217 on some currencies, and between Node versions.
// The package is pinned: a later list would drop withdrawn currencies that agreements still hold.
const LISTED = new Map(currencies.data.map(({ code, digits }) => [code, digits]));
/** What ISO 4217 has added since that list, of June 2024. */
export const NEWER_CURRENCIES: ReadonlyMap<string, number> = new Map([
  ['XAD', 2],
  ['XCG', 2],
]);
const MINOR_UNITS = new Map([...LISTED, ...NEWER_CURRENCIES]);

export const DECIMAL = /^([+-]?)(\d+)(?:\.(\d+))?$/;
const MAX_WHOLE_DIGITS = 15;

export function isCurrency(code: string): boolean {
  return MINOR_UNITS.has(code);
}

/** The number of digits after the point. */
export function minorUnits(currency: string): number {
  const digits = MINOR_UNITS.get(currency);
  if (digits === undefined) throw new Refusal('INVALID', `${currency} is not an ISO 4217 currency`);
  return digits;
}

/**
 * Exact, or a `Refusal`: an amount is never rounded. A number means the decimal that it prints as,
 * so whoever parses JSON must pass one that a double cannot hold as a string.
 */
export function toMinor(amount: string | number, currency: string): bigint {
  const places = minorUnits(currency);
  const text = String(amount);
  if (!DECIMAL.test(text)) throw new Refusal('INVALID', 'Must be a decimal such as 1200.50');
  const point = text.indexOf('.');
  const whole = point < 0 ? text : text.slice(0, point);
  const fraction = point < 0 ? '' : text.slice(point + 1);
  if (whole.length > MAX_WHOLE_DIGITS && !isZero(whole.slice(0, -MAX_WHOLE_DIGITS))) {
    throw new Refusal('INVALID', `Must have at most ${MAX_WHOLE_DIGITS} digits before the point`);
  }
  if (fraction.length > places && !isZero(fraction.slice(places))) {
    throw new Refusal('INVALID', `${currency} has ${places} decimal places; nothing is rounded`);
  }
  return BigInt(whole + fraction.slice(0, places).padEnd(places, '0'));
}

/** A decimal string with exactly the currency's minor units. Sums of any size are welcome. */
export function fromMinor(minor: bigint, currency: string): string {
  const places = minorUnits(currency);
  const digits = String(minor < 0n ? -minor : minor).padStart(places + 1, '0');
  const unsigned = places ? `${digits.slice(0, -places)}.${digits.slice(-places)}` : digits;
  return minor < 0n ? `-${unsigned}` : unsigned;
}

/** By decimal places: matches an amount of 1 or more that is already as `fromMinor` writes it. */
const AS_WRITTEN = [0, 1, 2, 3, 4].map(
  (places) =>
    new RegExp(`^[1-9]\\d{0,${MAX_WHOLE_DIGITS - 1}}${places ? `\\.\\d{${places}}` : ''}$`),
);

/** The amount as `fromMinor` writes it, or the `Refusal` of `toMinor`. Most need no arithmetic. */
export function exactAmount(amount: string | number, currency: string): string {
  const text = String(amount);
  const isExact = AS_WRITTEN[minorUnits(currency)]?.test(text);
  return isExact ? text : fromMinor(toMinor(text, currency), currency);
}

/** The reverse of `fromMinor`, for an amount that it made. */
export function minorOf({ amount }: { amount: string }): bigint {
  return BigInt(amount.replace('.', ''));
}

export function least(...minors: bigint[]): bigint {
  return minors.sort((a, b) => Number(a - b))[0] as bigint;
}

export function isZero(amount: string): boolean {
  return !/[1-9]/.test(amount);
}

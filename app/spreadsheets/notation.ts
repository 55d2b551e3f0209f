import { quoted } from './file-refusal.ts';

/**
 * What a cell means under each of two notations, `undefined` where it cannot be in that notation.
 * For amounts they are the decimal point and the decimal comma; for dates, month and day first.
 */
export type Readings = readonly [string | undefined, string | undefined];

export type Notation = 0 | 1;

export const UNREADABLE: Readings = [undefined, undefined];

/** The notations that a column's cells prove, by being readable in only one of them. */
export function provenBy(column: Iterable<Readings>): Set<Notation> {
  const proven = new Set<Notation>();
  for (const [first, second] of column) {
    if (first !== undefined && second === undefined) proven.add(0);
    if (first === undefined && second !== undefined) proven.add(1);
  }
  return proven;
}

export interface Evidence {
  proven: Set<Notation>;
  /** That of the caller's locale, if one was given. */
  stated: Notation | undefined;
  /** A locale for each notation, to suggest. */
  examples: readonly [string, string];
}

/** A value, or why there is none. `undefined` if the cell cannot be read at all. */
export function settle(
  text: string,
  readings: Readings,
  { proven, stated, examples }: Evidence,
): { value: string } | { doubt: string } | undefined {
  const [first, second] = readings;
  if (first === undefined || second === undefined || first === second) {
    const value = first ?? second;
    return value === undefined ? undefined : { value };
  }
  const [shown] = proven.size === 1 ? proven : [];
  const notation = stated ?? shown;
  const isContradicted = shown !== undefined && shown !== notation;
  if (notation !== undefined && !isContradicted) return { value: notation === 0 ? first : second };
  const choice = `${first} (locale=${examples[0]}) or ${second} (locale=${examples[1]})`;
  const advice = isContradicted
    ? 'The rest of the column contradicts the locale given.'
    : 'Give the locale that the file was written in.';
  return { doubt: `${quoted(text)} can be ${choice}. ${advice}` };
}

import { expect, test } from 'vitest';
import { overwritten } from './directory-entries.ts';
import { decimalOf, fractionOf } from './fraction.ts';
import { parseBody } from './parse-body.ts';
import { convert, lackingRates } from './rates.ts';

const rates = { period: '2026-11', base: 'EUR', rates: { USD: '1.0850', JPY: '163', CAD: '1.5' } };

test.each([
  [10000n, 'EUR', 'USD', 10850n],
  [100n, 'EUR', 'USD', 109n],
  [-100n, 'EUR', 'USD', -109n],
  [1n, 'CAD', 'JPY', 1n],
  [163n, 'JPY', 'EUR', 100n],
  [3n, 'USD', 'CAD', 4n],
  [10n ** 17n, 'USD', 'JPY', 150230414746543779n],
])('%s minor units of %s are, in %s, %s', (minor, from, to, expected) => {
  expect(convert(minor, from, to, rates)).toBe(expected);
});

test('a currency needs no rate against itself, and any other pair names what it lacks', () => {
  expect(convert(5n, 'GBP', 'GBP')).toBe(5n);
  expect(convert(5n, 'GBP', 'USD', rates)).toBeUndefined();
  expect(lackingRates('GBP', 'USD', rates)).toEqual(['GBP']);
  expect(lackingRates('GBP', 'USD')).toEqual(['GBP', 'USD']);
});

test('a fraction is written without zeros at its end', () => {
  expect(['100', '1.0850', '0.0049', '0.005'].map((x) => decimalOf(fractionOf(x), 2))).toEqual([
    '100',
    '1.09',
    '0',
    '0.01',
  ]);
});

test.each([['0'], ['0.00'], ['-1.2'], ['1,08'], ['1e3'], [1e-7], [''], [null]])(
  'the rate %j gets a field error',
  (USD) => {
    expect(() => parseBody('putRates', { base: 'EUR', rates: { USD } })).toThrow(
      '/rates/USD: Must',
    );
  },
);

test('a field that is left out keeps its value, and null clears it', () => {
  const stored = { kept: 1, unset: 2, cleared: 3, changed: 4 };
  expect(overwritten(stored, { unset: undefined, cleared: null, changed: 5 })).toStrictEqual({
    kept: 1,
    unset: 2,
    changed: 5,
  });
});

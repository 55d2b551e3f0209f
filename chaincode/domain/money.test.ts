import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { exactAmount, fromMinor, minorUnits, toMinor } from './money.ts';
import { Refusal } from './refusal.ts';

const SEEDED = { seed: 4217, numRuns: 500 };
const currency = fc.constantFrom('JPY', 'CAD', 'KWD', 'CLF');

describe('money', () => {
  it.each([
    [1200.5, 'CAD', '1200.50'],
    ['1200.00', 'JPY', '1200'],
    [1.002, 'KWD', '1.002'],
    ['1.5', 'IQD', '1.500'],
    ['-0.00', 'EUR', '0.00'],
    [123456789012345.67, 'EUR', '123456789012345.67'],
    [-0.07, 'EUR', '-0.07'],
    ['999999999999999.99', 'EUR', '999999999999999.99'],
  ])('reads %j %s as %s', (amount, code, expected) => {
    expect(exactAmount(amount, code)).toBe(expected);
  });

  it.each([
    0.1 + 0.2,
    '1.005',
    1e15,
    1e21,
    1e-7,
    Number.NaN,
    '',
    '1,5',
    '1e3',
    ' 1',
    '.5',
    '0x10',
    '1.00\n',
    '1000000000000000.00',
  ])('refuses %j', (amount) => expect(() => exactAmount(amount, 'EUR')).toThrow(Refusal));

  it.each(['eur', 'ZZZ', '__proto__'])('knows no currency %s', (code) => {
    expect(() => minorUnits(code)).toThrow(Refusal);
  });

  it('reads back what it writes, as a string or as a number', () => {
    const minor = fc.bigInt(1n - 10n ** 15n, 10n ** 15n - 1n);
    fc.assert(
      fc.property(minor, currency, (value, code) => {
        const text = fromMinor(value, code);
        expect([toMinor(text, code), toMinor(Number(text), code)]).toEqual([value, value]);
      }),
      SEEDED,
    );
  });

  it('gives the same exact amount with arithmetic as without', () => {
    const amount = fc.stringMatching(/^[+-]?[0-2]{1,16}(\.[0-2]{1,5})?$/);
    const resultOf = (read: () => string) => {
      try {
        return read();
      } catch (error) {
        return String(error);
      }
    };
    fc.assert(
      fc.property(amount, currency, (text, code) => {
        expect(resultOf(() => exactAmount(text, code))).toBe(
          resultOf(() => fromMinor(toMinor(text, code), code)),
        );
      }),
      SEEDED,
    );
  });

  it('never rounds', () => {
    const excess = fc.stringMatching(/^0{0,20}[1-9]$/);
    fc.assert(
      fc.property(fc.nat(), currency, excess, (whole, code, digits) => {
        const amount = `${whole}.${'0'.repeat(minorUnits(code))}${digits}`;
        expect(() => toMinor(amount, code)).toThrow(Refusal);
      }),
      SEEDED,
    );
  });
});

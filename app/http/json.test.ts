import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson } from './json.ts';

const parse = (text: string) => parseJson(Buffer.from(text));

test('reads what JSON.stringify writes as JSON.parse does', () => {
  const text = fc.string({ unit: fc.constantFrom(...'"\\[]{},-1e\né😀') });
  const values = [text, fc.double({ min: -1e15, max: 1e15 }), fc.boolean()];
  fc.assert(
    fc.property(fc.object({ key: text, values, maxDepth: 4 }), (value) => {
      const json = JSON.stringify(value);
      expect(parse(json)).toEqual(JSON.parse(json));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test('an amount keeps every digit', () => {
  const decimal = fc.stringMatching(/^-?[1-9]\d{0,18}\.\d{0,20}[1-9]$/);
  fc.assert(
    fc.property(decimal, fc.string(), (digits, noise) => {
      const value: any = parse(`{"note":${JSON.stringify(noise)},"amount":${digits}}`);
      expect([value.note, String(value.amount)]).toEqual([noise, digits]);
    }),
    { seed: 2, numRuns: 300 },
  );
});

test.each(['1.00000000000000000001', '1e400', '1e-400'])(
  'refuses %s where no string will do',
  (number) => {
    expect(() => parse(`{"a":[{"revision":${number}}]}`)).toThrow('/a/0/revision');
  },
);

test('brackets in strings are not depth, and __proto__ is a plain key', () => {
  const value: any = parse(`{"a":"\\\\","b":"\\"${'['.repeat(40)}","__proto__":{"amount":1e400}}`);
  expect(Object.keys(value)).toEqual(['a', 'b', '__proto__']);
  expect(parse('['.repeat(32) + ']'.repeat(32))).toHaveLength(1);
});

test('refuses a body that would swell in memory', () => {
  expect(() => parse(`[${'{},'.repeat(600_000)}{}]`)).toThrow('too many values');
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { isLargerThan } from './size.ts';

test('a value is larger than one byte less than its JSON, and not than its JSON', () => {
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit: 'binary', maxDepth: 6 }), (value) => {
      const bytes = Buffer.byteLength(JSON.stringify(value));
      expect([isLargerThan(value, bytes - 1), isLargerThan(value, bytes)]).toEqual([true, false]);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a value nested too deeply to write out is too large', () => {
  expect(isLargerThan(JSON.parse('['.repeat(50_000) + ']'.repeat(50_000)), 1e9)).toBe(true);
});

import { expect, test } from 'vitest';
import { traceparentAt } from './trace.ts';

const ids = `${'a'.repeat(32)}-${'b'.repeat(16)}`;

test("only a call's first requests carry its trace, in our own spelling", () => {
  const header = `01-${ids}-03-${'x'.repeat(10_000)}`;
  expect(traceparentAt(49, header)).toBe(`00-${ids}-01`);
  expect(traceparentAt(50, header)).toBeUndefined();
  expect(traceparentAt(0, `00-${ids}-00`)).toBeUndefined();
});

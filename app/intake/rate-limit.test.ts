import { expect, test } from 'vitest';
import { RateLimit } from './rate-limit.ts';

test('a large batch passes, and its sender alone waits out the debt', () => {
  let now = 0;
  const limit = new RateLimit(10, () => now);
  limit.take('ann');
  limit.charge('ann', 29);
  const refusal = expect.objectContaining({
    code: 'RATE_LIMITED',
    particulars: { retryAfterSeconds: 3 },
  });
  expect(() => limit.take('ann')).toThrow(refusal);
  expect(() => limit.take('bob')).not.toThrow();
  now = 3000;
  expect(() => limit.take('ann')).not.toThrow();
});

import { expect, test } from 'vitest';
import { examineBlockBytes } from './flow.ts';

test.each([
  [16_384, 500, 'ok'],
  [32_768, 250, 'ok'],
  [32_768, 1, 'warn'],
  [8_388_608, 1, 'ok'],
])('blocks of %i bytes with batches of %i: %s', (blockBytes, batchSize, health) => {
  expect(examineBlockBytes(blockBytes, batchSize).health).toBe(health);
});

import fc from 'fast-check';
import kafkajs from 'kafkajs';
import { expect, it } from 'vitest';
import { partitioner } from './partitioner.ts';

it("picks the partition that kafkajs's default picks", () => {
  const [ours, theirs] = [partitioner(), kafkajs.Partitioners.DefaultPartitioner()];
  const key = fc.oneof(fc.uuid(), fc.string({ unit: 'grapheme', maxLength: 80, size: 'max' }));
  const property = fc.property(key, fc.integer({ min: 1, max: 50 }), (key, length) => {
    const partitionMetadata = Array.from({ length }, (_, partitionId) => ({ partitionId })) as any;
    const asked = { topic: 'requests', partitionMetadata, message: { key, value: '' } };
    expect(ours(asked)).toBe(theirs(asked));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

import type { ICustomPartitioner } from 'kafkajs';
import murmurhash from 'murmurhash';
import { internal } from './internal.ts';

const KAFKA_SEED = 0x9747b28c;

/**
 * Picks the partition that kafkajs's default picks, so a subject keeps its partition and its order
 * through an upgrade. The default computes the same hash with big integers, which is slow.
 */
export const partitioner: ICustomPartitioner = internal('producer/partitioners/legacy/partitioner')(
  (key: string | Buffer) => murmurhash.v2(Buffer.from(key), KAFKA_SEED),
);

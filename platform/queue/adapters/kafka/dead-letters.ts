import { randomUUID } from 'node:crypto';
import { PassThrough } from 'node:stream';
import type { EachBatchPayload, Kafka, KafkaMessage } from 'kafkajs';
import { withDeadline } from '../../../async/deadline.ts';
import type { DeadLetter } from '../../queue.ts';
import { disconnect } from './connection.ts';
import { fromRecord } from './records.ts';
import type { Topics } from './topics.ts';

const READ_MS = 30_000;

function toLetter(record: KafkaMessage): DeadLetter {
  const { reason = '', at = '' } = record.headers ?? {};
  return { ...fromRecord(record), reason: String(reason), at: String(at) };
}

/** Those that the topic holds now. kafkajs reads only in a group, so this makes one of its own. */
export async function* readDeadLetters(kafka: Kafka, topics: Topics): AsyncIterable<DeadLetter> {
  await topics.ensure();
  const ends = await topics.ends(topics.dead);
  if (ends.size === 0) return;

  const consumer = kafka.consumer({
    groupId: `${topics.dead}.${randomUUID()}`,
    maxWaitTimeInMs: 100,
    retry: { retries: 8, maxRetryTime: 2000 },
  });
  const fetched = new PassThrough({ objectMode: true, highWaterMark: 1 });
  const batches: AsyncIterator<EachBatchPayload['batch']> = fetched[Symbol.asyncIterator]();
  try {
    await consumer.connect();
    await consumer.subscribe({ topic: topics.dead, fromBeginning: true });
    await consumer.run({
      autoCommit: false,
      eachBatch: ({ batch }) => new Promise((taken) => fetched.write(batch, () => taken())),
    });
    // A reader so slow that it is dropped from its group starts again at the first letter.
    const read = new Map<number, number>();
    while ([...ends].some(([partition, end]) => (read.get(partition) ?? 0) < end)) {
      const { value: batch } = await withDeadline(batches.next(), READ_MS, 'Reading dead letters');
      for (const record of batch.messages) {
        if (Number(record.offset) < (read.get(batch.partition) ?? 0)) continue;
        read.set(batch.partition, Number(record.offset) + 1);
        yield toLetter(record);
      }
    }
  } finally {
    fetched.destroy();
    await disconnect(consumer);
  }
}

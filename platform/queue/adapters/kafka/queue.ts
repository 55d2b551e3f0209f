import type { Message } from 'kafkajs';
import type { Queue } from '../../queue.ts';
import { createClient, type KafkaOptions } from './client.ts';
import { Connection } from './connection.ts';
import { readDeadLetters, toRecords } from './dead-letters.ts';
import { partitioner } from './partitioner.ts';
import { inChunks, toRecord } from './records.ts';
import { subscribeToTopic } from './subscription.ts';
import { Topics } from './topics.ts';

export type { KafkaOptions };

/** Succeeds while Kafka is down. Missing topics are created on first use. */
export async function openKafkaQueue(options: KafkaOptions): Promise<Queue> {
  const kafka = await createClient(options);
  const topics = new Topics(kafka, options.topic, options.partitions);
  const producer = new Connection(
    () =>
      kafka.producer({
        // After an error the idempotent producer reuses a sequence number, and the broker then
        // acknowledges and drops a different batch. The ledger removes duplicates instead.
        idempotent: false,
        allowAutoTopicCreation: false,
        createPartitioner: partitioner,
        // Enough for a new topic to get its leaders.
        retry: { retries: 5, initialRetryTime: 100, maxRetryTime: 1000 },
      }),
    () => topics.ensure(),
  );

  async function produce(topic: string, records: Message[]): Promise<void> {
    // One chunk at a time, so that a subject's requests keep their order.
    for (const messages of inChunks(records)) {
      await producer.use('Sending to Kafka', (client) =>
        client.send({ topic, messages, acks: -1, timeout: 8000 }),
      );
    }
  }

  return {
    send: (messages) => produce(topics.requests, messages.map(toRecord)),
    subscribe: async (receiver) => subscribeToTopic(kafka, topics, receiver, options.log),
    sendDeadLetter: (letter) => produce(topics.dead, toRecords(letter)),
    deadLetters: () => readDeadLetters(kafka, topics),
    async ping() {
      await topics.ensure();
      // Only the leader of a partition can give its offsets.
      await topics.ends(topics.requests);
    },
    hasConsumer: () => topics.hasConsumer(),
    async close() {
      await Promise.all([producer.close(), topics.close()]);
    },
  };
}

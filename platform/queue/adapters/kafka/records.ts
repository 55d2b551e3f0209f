import type { KafkaMessage, Message } from 'kafkajs';
import { readEnvelope } from '../../envelope.ts';
import type { DeadLetter } from '../../queue.ts';

/** Under Kafka's default limit of 1 MB, so that a topic made by hand works too. */
const CHUNK_BYTES = 900_000;
const HEADER_BYTES = 500;

type Contents = Pick<DeadLetter, 'envelope' | 'value'>;

export function toRecord({ envelope, value }: Contents, more?: Record<string, string>): Message {
  const { subject = null, ...fields } = { ...envelope, ...more };
  // kafkajs throws on a header that has no value.
  const headers = Object.fromEntries(Object.entries(fields).filter(([, text]) => text));
  return { key: subject, value: Buffer.from(value), headers };
}

export function fromRecord({ key, value, headers }: KafkaMessage): Contents {
  return { envelope: readEnvelope({ ...headers, subject: key }), value: value?.toString() ?? '' };
}

/** Groups that each fit one produce request, in order. */
export function* inChunks(records: Message[]): Generator<Message[]> {
  let chunk: Message[] = [];
  let bytes = 0;
  for (const record of records) {
    const size = (record.value?.length ?? 0) + HEADER_BYTES;
    if (chunk.length > 0 && bytes + size > CHUNK_BYTES) {
      yield chunk;
      chunk = [];
      bytes = 0;
    }
    chunk.push(record);
    bytes += size;
  }
  if (chunk.length > 0) yield chunk;
}

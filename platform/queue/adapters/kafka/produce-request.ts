import type { Message } from 'kafkajs';
import { internal } from './internal.ts';

const Encoder = internal('protocol/encoder');
const crc32C = internal('protocol/recordBatch/crc32C');

/** A record has about a dozen lengths, and kafkajs makes an array and a buffer for each. */
class Output extends Encoder {
  constructor(bytes: number) {
    super(bytes);
  }

  writeUVarInt(value: number): this {
    this.ensureAvailable(5);
    let rest = value >>> 0;
    for (; rest > 0x7f; rest >>>= 7) this.buf[this.offset++] = rest | 0x80;
    this.buf[this.offset++] = rest;
    return this;
  }
}

const MAGIC = 2;
const NO_PRODUCER_ID = -1;
/** A guess at what a record takes besides its value. The buffer grows if it is too low. */
const RECORD_BYTES = 200;

export interface ProduceRequest {
  acks: number;
  timeout: number;
  topicData: { topic: string; partitions: { partition: number; messages: Message[] }[] }[];
}

/**
 * The bytes that kafkajs writes for a plain Produce request of version 3 to 7: no compression, no
 * transaction, no time stamps given. It uses one buffer, where kafkajs makes one for each header,
 * record, partition and topic, and copies each into the next.
 */
export function encodeProduce({ acks, timeout, topicData }: ProduceRequest): Output {
  const all = topicData.flatMap(({ partitions }) => partitions.flatMap(({ messages }) => messages));
  const out = new Output(
    all.reduce((sum, { value }) => sum + (value?.length ?? 0) + RECORD_BYTES, 0),
  );
  out.writeString(null).writeInt16(acks).writeInt32(timeout).writeInt32(topicData.length);
  for (const { topic, partitions } of topicData) {
    out.writeString(topic).writeInt32(partitions.length);
    for (const { partition, messages } of partitions) {
      out.writeInt32(partition);
      withLength(out, () => {
        // The first offset, which the broker replaces.
        out.writeInt64(0);
        withLength(out, () => writeRecordBatch(out, messages));
      });
    }
  }
  return out;
}

function withLength(out: Output, write: () => void): void {
  const start = out.writeInt32(0).offset;
  write();
  out.buf.writeInt32BE(out.offset - start, start - 4);
}

function writeRecordBatch(out: Output, messages: Message[]): void {
  const now = Date.now();
  // The leader's epoch, the format, and room for the checksum of all that follows.
  const start = out.writeInt32(0).writeInt8(MAGIC).writeUInt32(0).offset;
  // No attributes, the last offset, and the first and last time stamps.
  out
    .writeInt16(0)
    .writeInt32(messages.length - 1)
    .writeInt64(now)
    .writeInt64(now);
  // The producer's id, epoch and sequence, which only an idempotent one has.
  out.writeInt64(NO_PRODUCER_ID).writeInt16(0).writeInt32(0);
  out.writeInt32(messages.length);
  for (const [offset, message] of messages.entries()) writeRecord(out, offset, message);
  out.buf.writeUInt32BE(crc32C(out.buf.subarray(start, out.offset)), start - 4);
}

function writeRecord(out: Output, offset: number, { key, value, headers = {} }: Message): void {
  const pairs = Object.entries(headers);
  let size = 2 + Encoder.sizeOfVarInt(offset) + Encoder.sizeOfVarInt(pairs.length);
  size += Encoder.sizeOfVarIntBytes(key) + Encoder.sizeOfVarIntBytes(value);
  for (const [name, text] of pairs) {
    size += Encoder.sizeOfVarIntBytes(name) + Encoder.sizeOfVarIntBytes(text);
  }
  // The two zeros are the attributes, and the time since the batch's first time stamp.
  out.writeVarInt(size).writeInt8(0).writeInt8(0).writeVarInt(offset);
  out.writeVarIntBytes(key).writeVarIntBytes(value).writeVarInt(pairs.length);
  for (const [name, text] of pairs) out.writeVarIntBytes(name).writeVarIntBytes(text);
}

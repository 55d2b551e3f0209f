// The messages that read and write keys. The shim does not know Fabric 3.1's for many keys at
// once, and its codec for the others is slow, which matters when each key is a round trip.
import protobuf from 'protobufjs';
import type { Write } from '../contract/interface.ts';

const { root } = protobuf.parse(
  `
  syntax = "proto3";
  message Frame { int32 type = 1; bytes payload = 3; string txid = 4; string channel_id = 7; }
  message Offer {
    bool writes = 1; uint32 maxWrites = 2;
    bool reads = 3; uint32 maxReads = 4;
  }
  message Key { string key = 1; }
  message Keys { repeated string keys = 1; }
  message Values { repeated bytes values = 1; }
  message Record { string key = 1; string value = 2; int32 type = 5; }
  message Records { repeated Record records = 1; }
`,
  { keepCase: true },
);
const Frame = root.lookupType('Frame');
const Offer = root.lookupType('Offer');
const Key = root.lookupType('Key');
const Keys = root.lookupType('Keys');
const Values = root.lookupType('Values');
const Record = root.lookupType('Record');
const Records = root.lookupType('Records');

export const GET_STATE = 8;
export const PUT_STATE = 9;
export const WRITE_BATCH_STATE = 24;
export const GET_STATE_MULTIPLE = 25;

/** What Fabric's Go shim assumes when a peer offers bulk messages and names no size. */
const DEFAULT_LIMIT = 100;

/** The fields that every message between a peer and the chaincode has, as the shim names them. */
export interface Frame {
  type: number;
  payload: Uint8Array;
  txid: string;
  channel_id: string;
}

export function encodeFrame(frame: Frame): Uint8Array {
  return Frame.encode(frame).finish();
}

export function decodeFrame(bytes: Uint8Array): Frame {
  return Frame.decode(bytes) as unknown as Frame;
}

/** Keys per message. Zero where the peer takes only one at a time. */
export interface BulkLimits {
  reads: number;
  writes: number;
}

/** Reads the payload of the peer's READY message, which is empty before Fabric 3.1. */
export function decodeLimits(payload: Uint8Array): BulkLimits {
  const offer = Offer.toObject(Offer.decode(payload));
  return {
    reads: offer.reads ? offer.maxReads || DEFAULT_LIMIT : 0,
    writes: offer.writes ? offer.maxWrites || DEFAULT_LIMIT : 0,
  };
}

export function encodeKey(key: string): Uint8Array {
  return Key.encode({ key }).finish();
}

export function encodeKeys(keys: string[]): Uint8Array {
  return Keys.encode({ keys }).finish();
}

export function decodeValues(payload: Buffer): Buffer[] {
  return (Values.decode(payload) as unknown as { values: Buffer[] }).values;
}

export function encodeWrite(write: Write): Uint8Array {
  return Record.encode(write).finish();
}

export function encodeWrites(writes: Write[]): Uint8Array {
  const records = writes.map(({ key, value }) => ({ key, value, type: PUT_STATE }));
  return Records.encode({ records }).finish();
}

import protobuf from 'protobufjs';
import type { Write } from '../contract/interface.ts';

/** Fabric 3.1's messages for many keys at once, which the shim does not know yet. */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Offer {
    bool writes = 1; uint32 maxWrites = 2;
    bool reads = 3; uint32 maxReads = 4;
  }
  message Keys { repeated string keys = 1; }
  message Values { repeated bytes values = 1; }
  message Record { string key = 1; string value = 2; int32 type = 5; }
  message Records { repeated Record records = 1; }
`);
const Offer = root.lookupType('Offer');
const Keys = root.lookupType('Keys');
const Values = root.lookupType('Values');
const Records = root.lookupType('Records');

const PUT_STATE = 9;
export const WRITE_BATCH_STATE = 24;
export const GET_STATE_MULTIPLE = 25;

/** What Fabric's Go shim assumes when a peer offers bulk messages and names no size. */
const DEFAULT_LIMIT = 100;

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

export function encodeKeys(keys: string[]): Uint8Array {
  return Keys.encode({ keys }).finish();
}

export function decodeValues(payload: Buffer): Buffer[] {
  return (Values.decode(payload) as unknown as { values: Buffer[] }).values;
}

export function encodeWrites(writes: Write[]): Uint8Array {
  const records = writes.map(({ key, value }) => ({ key, value, type: PUT_STATE }));
  return Records.encode({ records }).finish();
}

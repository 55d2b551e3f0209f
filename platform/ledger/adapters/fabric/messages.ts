import protobuf from 'protobufjs';

/**
 * The fields that we use of Fabric's messages. A decoder steps over all others without building
 * them, read sets above all. Bytes that always hold one kind of message are declared as that message.
 */
const { root } = protobuf.parse(`
  syntax = "proto3";
  message Signed { bytes payload = 1; bytes signature = 2; }
  message Response { int32 status = 1; string message = 2; bytes payload = 3; }
  message Endorsement { bytes endorser = 1; bytes signature = 2; }
  message ProposalResponse { Response response = 4; bytes payload = 5; Endorsement endorsement = 6; }
  message BroadcastResponse { int32 status = 1; string info = 2; }
  message ChainInfo { uint64 height = 1; }

  message DeliverResponse { int32 status = 1; Block block = 2; }
  message Block { BlockHeader header = 1; Parts data = 2; Parts metadata = 3; }
  message BlockHeader { uint64 number = 1; bytes previousHash = 2; bytes dataHash = 3; }
  message Parts { repeated bytes parts = 1; }

  message Envelope { Payload payload = 1; }
  message Payload { Header header = 1; bytes data = 2; }
  message Header { ChannelHeader channel = 1; SignatureHeader signature = 2; }
  message ChannelHeader { int32 type = 1; Timestamp timestamp = 3; string txId = 5; }
  message Timestamp { int64 seconds = 1; int32 nanos = 2; }
  message SignatureHeader { Identity creator = 1; }
  message Identity { string mspId = 1; }

  message Transaction { repeated Action actions = 1; }
  message Action { ActionPayload payload = 2; }
  message ActionPayload { EndorsedAction action = 2; }
  message EndorsedAction { ResponsePayload response = 1; }
  message ResponsePayload { ChaincodeAction extension = 2; }
  message ChaincodeAction { Results results = 1; }
  message Results { repeated Namespace namespaces = 2; }
  message Namespace { string name = 1; bytes changes = 2; }
  message Changes { repeated Write writes = 3; }
  message Write { string key = 1; bool isDelete = 2; string value = 3; }
`);

/** A `Long`, which `Number` converts. */
type Int64 = number | { toString(): string };

/** A signed proposal and an envelope have the same two fields. */
export interface Signed {
  payload: Buffer;
  signature: Buffer;
}

export interface ProposalResponse {
  response: { status: number; message: string; payload: Buffer } | null;
  payload: Buffer;
  endorsement: { endorser: Buffer; signature: Buffer } | null;
}

export interface RawBlock {
  header: { number: Int64; previousHash: Buffer; dataHash: Buffer };
  data: { parts: Buffer[] } | null;
  metadata: { parts: Buffer[] } | null;
}

export interface Payload {
  header: {
    channel: {
      type: number;
      txId: string;
      timestamp: { seconds: Int64; nanos: number } | null;
    } | null;
    signature: { creator: { mspId: string } | null } | null;
  } | null;
  data: Buffer;
}

type Results = { namespaces: { name: string; changes: Buffer }[] };
type Action = { payload: { action: { response: { extension: { results: Results | null } } } } };

export interface Codec<Message> {
  encode(message: Message): Buffer;
  decode(bytes: Uint8Array): Message;
}

function codec<Message extends object>(name: string): Codec<Message> {
  const type = root.lookupType(name);
  return {
    encode: (message) => type.encode(message).finish() as Buffer,
    decode: (bytes) => type.decode(bytes) as Message,
  };
}

export const Signed = codec<Signed>('Signed');
export const ProposalResponse = codec<ProposalResponse>('ProposalResponse');
export const BroadcastResponse = codec<{ status: number; info: string }>('BroadcastResponse');
export const ChainInfo = codec<{ height: Int64 }>('ChainInfo');
export const DeliverResponse = codec<{ status: number; block: RawBlock | null }>('DeliverResponse');
export const Envelope = codec<{ payload: Payload | null }>('Envelope');
export const Transaction = codec<{ actions: Action[] }>('Transaction');
export const Changes = codec<{ writes: { key: string; isDelete: boolean; value: string }[] }>(
  'Changes',
);

/** Fabric's `common.Status`, as far as we tell them apart. */
export const STATUS = { success: 200, badRequest: 400, notFound: 404, tooLarge: 413 } as const;

export interface Method<Reply> {
  path: string;
  reply: Codec<Reply>;
}

export const METHODS = {
  propose: { path: '/protos.Endorser/ProcessProposal', reply: ProposalResponse },
  deliver: { path: '/protos.Deliver/Deliver', reply: DeliverResponse },
  broadcast: { path: '/orderer.AtomicBroadcast/Broadcast', reply: BroadcastResponse },
  ordererDeliver: { path: '/orderer.AtomicBroadcast/Deliver', reply: DeliverResponse },
} as const;

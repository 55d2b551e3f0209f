import { EventEmitter } from 'node:events';
import type { ServerDuplexStream } from '@grpc/grpc-js';
import type { ChaincodeResponse, ChaincodeStub } from 'fabric-shim';
import { decodeLimits } from './bulk.ts';
import { type Message, MessageHandler, peer as protos, Shim } from './shim.ts';
import { FabricState, type Peer } from './state.ts';

export type Invoke = (stub: ChaincodeStub, state: FabricState) => Promise<ChaincodeResponse>;

const { KEEPALIVE, READY, REGISTER } = protos.ChaincodeMessage.Type;

function message(type: number, payload: Uint8Array): Message {
  const built = new protos.ChaincodeMessage();
  built.setType(type as typeof READY);
  built.setPayload(payload);
  return built;
}

/** Registers with a peer that has connected, and serves its transactions until it leaves. */
export function converse(
  stream: ServerDuplexStream<Message, Message>,
  chaincodeId: string,
  invoke: Invoke,
): void {
  const relay = Object.assign(new EventEmitter(), {
    write: (outgoing: Message) => stream.writable && stream.write(outgoing),
    end: () => stream.end(),
  });
  const handler = new MessageHandler(relay, {
    Init: async () => Shim.success(),
    Invoke: (stub) => invoke(stub, new FabricState(stub, peer)),
  });
  const peer: Peer = {
    limits: { reads: 0, writes: 0 },
    ask(stub, type, payload) {
      const question = message(type, payload);
      question.setTxid(stub.getTxID());
      question.setChannelId(stub.getChannelID());
      return handler._askPeerAndListen(question, 'Bulk');
    },
  };

  stream.on('data', (incoming: Message) => {
    if (incoming.getType() === READY) peer.limits = decodeLimits(incoming.getPayload_asU8());
    // The shim would end the process on a keep-alive, as on any message that it does not know.
    if (incoming.getType() === KEEPALIVE) relay.write(incoming);
    else relay.emit('data', incoming);
  });
  stream.on('end', () => relay.emit('end'));
  stream.on('error', (error) => relay.emit('error', error));

  const id = new protos.ChaincodeID();
  id.setName(chaincodeId);
  handler.chat(message(REGISTER, id.serializeBinary()));
}

import { EventEmitter } from 'node:events';
import type { ServerDuplexStream, ServiceDefinition } from '@grpc/grpc-js';
import type { ChaincodeResponse, ChaincodeStub } from 'fabric-shim';
import { decodeFrame, decodeLimits, encodeFrame, type Frame } from './messages.ts';
import { type Message, MessageHandler, type Outgoing, peer as protos, Shim } from './shim.ts';
import { FabricState, type Peer } from './state.ts';

export type Invoke = (stub: ChaincodeStub, state: FabricState) => Promise<ChaincodeResponse>;

export type PeerStream = ServerDuplexStream<Message | Frame, Outgoing>;

const { ChaincodeMessage, ChaincodeService } = protos;
const { ERROR, KEEPALIVE, READY, REGISTER, RESPONSE } = ChaincodeMessage.Type;

/** Fabric's service, except that answers, which are most messages, bypass the shim's codec. */
export const SERVICE: ServiceDefinition = {
  connect: {
    ...ChaincodeService.connect,
    requestDeserialize(bytes): Message | Frame {
      const frame = decodeFrame(bytes);
      const isAnswer = frame.type === RESPONSE || frame.type === ERROR;
      return isAnswer ? frame : ChaincodeService.connect.requestDeserialize(bytes);
    },
    responseSerialize: (message: Outgoing) => Buffer.from(message.serializeBinary()),
  },
};

function outgoing(frame: Frame): Outgoing {
  return {
    getTxid: () => frame.txid,
    getChannelId: () => frame.channel_id,
    serializeBinary: () => encodeFrame(frame),
  };
}

/** Registers with a peer that has connected, and serves its transactions until it leaves. */
export function converse(stream: PeerStream, chaincodeId: string, invoke: Invoke): void {
  const relay = Object.assign(new EventEmitter(), {
    write: (message: Outgoing) => stream.writable && stream.write(message),
    end: () => stream.end(),
  });
  const handler = new MessageHandler(relay, {
    Init: async () => Shim.success(),
    Invoke: (stub) => invoke(stub, new FabricState(stub, peer)),
  });
  const peer: Peer = {
    limits: { reads: 0, writes: 0 },
    ask(stub, type, payload) {
      const question = { type, payload, txid: stub.getTxID(), channel_id: stub.getChannelID() };
      return handler._askPeerAndListen(outgoing(question), 'State');
    },
  };

  function receive(message: Message): void {
    if (message.getType() === READY) peer.limits = decodeLimits(message.getPayload_asU8());
    // The shim would end the process on a keep-alive, as on any message that it does not know.
    if (message.getType() === KEEPALIVE) relay.write(message);
    else relay.emit('data', message);
  }

  stream.on('data', (incoming: Message | Frame) => {
    if (incoming instanceof ChaincodeMessage) receive(incoming);
    else handler.msgQueueHandler.handleMsgResponse(incoming);
  });
  stream.on('end', () => relay.emit('end'));
  stream.on('error', (error) => relay.emit('error', error));

  const id = new protos.ChaincodeID();
  id.setName(chaincodeId);
  handler.chat(
    outgoing({ type: REGISTER, payload: id.serializeBinary(), txid: '', channel_id: '' }),
  );
}

import { createRequire } from 'node:module';
import type * as protos from '@hyperledger/fabric-protos';
import type * as fabricShim from 'fabric-shim';
import type { Logger } from 'pino';
import type { Frame } from './messages.ts';

export type Message = protos.peer.ChaincodeMessage;

/** What is used of a message on its way to the peer. */
export type Outgoing = Pick<Message, 'getTxid' | 'getChannelId' | 'serializeBinary'>;

/** What the shim's handler uses of a gRPC stream. */
export interface MessageStream {
  on(event: string, listener: (message: Message) => void): unknown;
  write(message: Outgoing): unknown;
  end(): unknown;
}

/** The shim's side of the conversation with one peer. It publishes no type for it. */
export interface MessageHandler {
  chat(register: Outgoing): void;
  /** Sends a transaction's questions one at a time, as a peer requires. */
  _askPeerAndListen(question: Outgoing, method: string): Promise<Buffer>;
  msgQueueHandler: { handleMsgResponse(answer: Frame): void };
}

type MessageHandlerClass = new (
  stream: MessageStream,
  chaincode: Record<'Init' | 'Invoke', (stub: fabricShim.ChaincodeStub) => Promise<unknown>>,
) => MessageHandler;

const load = createRequire(createRequire(import.meta.url).resolve('fabric-shim'));

/** Loading the shim adds handlers that log a crash and carry on. We would rather restart. */
function loadShim(): typeof fabricShim {
  const emitter: NodeJS.EventEmitter = process;
  const events = ['uncaughtException', 'unhandledRejection'];
  const before = new Set(events.flatMap((event) => emitter.listeners(event)));
  const shim = load('./index.js');
  for (const event of events) {
    for (const listener of emitter.listeners(event)) {
      if (!before.has(listener)) emitter.off(event, listener as () => void);
    }
  }
  return shim;
}

export const { ClientIdentity, Shim } = loadShim();

export const MessageHandler: MessageHandlerClass = load('./lib/handler.js').ChaincodeMessageHandler;

/** The shim's own copy. A second version would overwrite it in google-protobuf's global namespace. */
export const peer: typeof protos.peer = load('@hyperledger/fabric-protos').peer;

/** The shim formats a line for every key, even at levels that are off, and prints it as text. */
export function redirectShimLog(log: Logger): void {
  const ignore = () => undefined;
  const forward = (detail: unknown) => log.debug({ detail }, 'The shim reported a fault');
  for (const file of ['handler', 'stub', 'chaincode', 'iterators']) {
    const methods = { debug: ignore, info: ignore, warn: forward, error: forward };
    Object.assign(Shim.newLogger(`lib/${file}.js`), methods);
  }
}

import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { Server, ServerCredentials } from '@grpc/grpc-js';
import type { Logger } from 'pino';
import { converse, type Invoke, type PeerStream, SERVICE } from './conversation.ts';
import { dispatch } from './dispatch.ts';
import { type Invocation, TRANSIENT } from './invocation.ts';
import { redirectShimLog, Shim } from './shim.ts';

export interface ChaincodeOptions {
  /** The package id under which the peers installed it. */
  id: string;
  /** `host:port`. */
  address: string;
  /** With `clientCaFile`, only peers that show a certificate from that authority may connect. */
  tls?: { keyFile: string; certFile: string; clientCaFile?: string };
  log: Logger;
  onInvoke?: (invocation: Invocation) => void;
}

export interface ChaincodeService {
  readonly port: number;
  ready(): Promise<void>;
  /** Gives the transactions in hand a moment to finish. */
  stop(): Promise<void>;
}

/** The peer's own limit. */
const MAX_MESSAGE_BYTES = 100 * 1024 * 1024;
const GRACE_MS = 2000;

async function credentialsFor(tls: ChaincodeOptions['tls']): Promise<ServerCredentials> {
  if (!tls) return ServerCredentials.createInsecure();
  const clientCa = tls.clientCaFile ? await readFile(tls.clientCaFile) : null;
  const pair = {
    private_key: await readFile(tls.keyFile),
    cert_chain: await readFile(tls.certFile),
  };
  return ServerCredentials.createSsl(clientCa, [pair], clientCa !== null);
}

/** Never rejects: the shim would leave the peer waiting. */
function invoker({ log, onInvoke }: ChaincodeOptions): Invoke {
  return async (stub, state) => {
    const txId = stub.getTxID();
    const began = performance.now();
    const response = await dispatch(stub, state).then(Shim.success, (err: unknown) => {
      log.warn({ err, txId }, 'A transaction failed');
      return Shim.error(String(err));
    });
    const durationMs = performance.now() - began;
    try {
      onInvoke?.({
        name: stub.getArgs()[0] ?? '',
        txId,
        traceparent: stub.getTransient().get(TRANSIENT.traceparent)?.toString(),
        startedAt: Date.now() - durationMs,
        durationMs,
        failed: response.status >= 400,
      });
    } catch (err) {
      log.warn({ err, txId }, 'A transaction could not be traced');
    }
    return response;
  };
}

/** Runs the chaincode as a service. Any number of peers may connect to it. */
export async function startChaincode(options: ChaincodeOptions): Promise<ChaincodeService> {
  const { id, address, tls, log } = options;
  redirectShimLog(log);
  const invoke = invoker(options);
  const streams = new Map<PeerStream, Set<Promise<unknown>>>();
  const server = new Server({
    'grpc.max_receive_message_length': MAX_MESSAGE_BYTES,
    'grpc-node.flow_control_window': 4 * 1024 * 1024,
  });
  server.addService(SERVICE, {
    connect(stream: PeerStream) {
      const inHand = new Set<Promise<unknown>>();
      streams.set(stream, inHand);
      stream.on('close', () => streams.delete(stream));
      log.info({ peer: stream.getPeer() }, 'A peer connected');
      converse(stream, id, (stub, state) => {
        const running = invoke(stub, state).finally(() => inHand.delete(running));
        inHand.add(running);
        return running;
      });
    },
  });
  const port = await promisify(server.bindAsync.bind(server))(address, await credentialsFor(tls));
  log.info({ address, tls: tls !== undefined }, 'The chaincode is listening');

  let stopped: Promise<void> | undefined;
  async function drain(): Promise<void> {
    const graceTimer = setTimeout(() => server.forceShutdown(), GRACE_MS);
    // A peer never hangs up by itself.
    for (const [stream, inHand] of streams) {
      void Promise.all(inHand).then(() => setImmediate(() => stream.end()));
    }
    await new Promise((resolve) => server.tryShutdown(resolve));
    clearTimeout(graceTimer);
  }
  return {
    port,
    async ready() {
      if (stopped) throw new Error('The chaincode has stopped');
    },
    stop: () => (stopped ??= drain()),
  };
}

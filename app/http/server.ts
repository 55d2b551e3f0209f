import { once } from 'node:events';
import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Express } from 'express';
import { refuseUnreadable } from './unreadable.ts';

/** Longer than a load balancer's usual 60 s, so that it is never we who close a reused socket. */
const KEEP_ALIVE_MS = 65_000;
const REQUEST_MS = 120_000;
const MAX_CONNECTIONS = 10_000;
const GRACE_MS = 20_000;

export interface Listening {
  url: string;
  /** Takes no new connection, and resolves once the calls in hand are answered. */
  close(): Promise<void>;
}

export async function listen(app: Express, host: string, port: number): Promise<Listening> {
  const options = { ...bornWithPrototypes(app), requestTimeout: REQUEST_MS };
  const server = createServer(options, (request, response) => {
    if (!server.listening) response.setHeader('Connection', 'close');
    app(request, response);
  });
  server.on('clientError', refuseUnreadable);
  server.keepAliveTimeout = KEEP_ALIVE_MS;
  server.maxConnections = MAX_CONNECTIONS;
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => {
    sockets.add(socket.once('close', () => sockets.delete(socket)));
  });
  function closeIdle(): void {
    server.closeIdleConnections();
    // Node counts a connection as busy until its first call is answered, and pools open spares.
    for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
  }
  await once(server.listen({ host, port, backlog: 4096 }), 'listening');
  const bound = (server.address() as AddressInfo).port;
  return {
    url: `http://${host.includes(':') ? `[${host}]` : host}:${bound}`,
    async close() {
      const sweeping = setInterval(closeIdle, 25);
      const grace = setTimeout(() => server.closeAllConnections(), GRACE_MS);
      await new Promise((resolve) => server.close(resolve));
      clearInterval(sweeping);
      clearTimeout(grace);
    },
  };
}

/**
 * Express swaps the prototype of every request and response, which throws V8 off its fast paths.
 * Objects that already have that prototype make the swap a no-op.
 */
function bornWithPrototypes(app: Express) {
  class Request extends IncomingMessage {}
  class Response<From extends IncomingMessage> extends ServerResponse<From> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);
  return { IncomingMessage: Request, ServerResponse: Response };
}

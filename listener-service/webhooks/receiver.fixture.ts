import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { onTestFinished } from 'vitest';

export interface Received {
  path: string;
  headers: Record<string, string>;
  body: string;
  event: any;
}

/** A status, or `undefined` from one that leaves the request unanswered or answers it itself. */
type Answer = (received: Received, response: ServerResponse) => number | undefined;

export const verify = (secret: string, { body, headers }: Received): unknown =>
  new Webhook(secret).verify(body, headers);

/** A receiver on loopback that ends with the test. */
export async function startReceiver(answer: Answer = () => 204) {
  const received: Received[] = [];
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const headers = request.headers as Record<string, string>;
    const one = { path: request.url ?? '', headers, body, event: JSON.parse(body) };
    received.push(one);
    const status = receiver.answer(one, response);
    if (status) response.writeHead(status).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    server.closeAllConnections();
  });
  const { port } = server.address() as AddressInfo;
  const subjects = (): string[] => received.map(({ event }) => event.subject);
  const receiver = { url: `http://127.0.0.1:${port}/hook`, port, received, answer, subjects };
  return receiver;
}

import { type IncomingMessage, type RequestOptions, request } from 'node:http';

/** Longer than an event stream's heartbeat, and shorter than a gateway's own deadlines. */
const SILENCE_MS = 15_000;

/**
 * A call that always ends: with an answer, or with an error once its server has died or been
 * silent for too long, also in the middle of the body. Node 20's `fetch` never settles when a server
 * drops the first connection of the process as it takes it.
 */
export function open(url: string, options: RequestOptions, body?: string) {
  return new Promise<IncomingMessage>((resolve, reject) => {
    const call = request(url, { timeout: SILENCE_MS, ...options }, (response) =>
      resolve(response.setEncoding('utf8')),
    );
    call.on('timeout', () => call.destroy(new Error(`${url} is silent`)));
    call.on('error', reject).end(body);
  });
}

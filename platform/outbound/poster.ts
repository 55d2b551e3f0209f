import http from 'node:http';
import https from 'node:https';
import { isIP, type LookupFunction } from 'node:net';
import { DeadlineError } from '../async/deadline.ts';
import { bareHost } from './allowance.ts';
import type { Guard } from './guard.ts';

const MAX_RESPONSE_BYTES = 64 * 1024;
/** Below the five seconds after which many servers close an idle connection. */
const IDLE_MS = 3000;

export interface Post {
  url: string;
  headers: Record<string, string>;
  body: string;
  deadlineMs: number;
  signal: AbortSignal;
}

export interface Poster {
  /**
   * Gives the answer's status, and follows no redirect. Fails with an `AddressRefusedError`, a
   * `DeadlineError`, or the connection's own error.
   */
  post(post: Post): Promise<number>;
  close(): void;
}

/** Posts to URLs that users chose. Every connection goes to an address that the guard gave. */
export function createPoster(guard: Guard): Poster {
  const lookup: LookupFunction = (host, _options, done) => {
    guard(host).then(
      (addresses) =>
        done(
          null,
          addresses.map((address) => ({ address, family: isIP(address) })),
        ),
      (error) => done(error, []),
    );
  };
  // With `autoSelectFamily`, Node asks `lookup` for every address and tries them in turn.
  const options = { lookup, autoSelectFamily: true, keepAlive: true, timeout: IDLE_MS };
  const [plain, secure] = [new http.Agent(options), new https.Agent(options)];

  return {
    async post({ url, headers, body, deadlineMs, signal }) {
      const { hostname, protocol } = new URL(url);
      // Node looks up names only.
      if (isIP(bareHost(hostname))) await guard(hostname);
      const [client, agent] = protocol === 'https:' ? [https, secure] : [http, plain];
      return exchange(
        client.request(url, { method: 'POST', headers, agent, signal }),
        body,
        deadlineMs,
      );
    },
    close() {
      plain.destroy();
      secure.destroy();
    },
  };
}

/** The status decides. The body is read only so that the connection can be used again. */
function exchange(request: http.ClientRequest, body: string, deadlineMs: number): Promise<number> {
  return new Promise((resolve, reject) => {
    let status: number | undefined;
    let failure: unknown;
    const timer = setTimeout(() => {
      request.destroy(new DeadlineError(`The answer took over ${deadlineMs} ms`));
    }, deadlineMs);
    request.on('response', (response) => {
      status = response.statusCode;
      let bytes = 0;
      response.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes > MAX_RESPONSE_BYTES) request.destroy();
      });
    });
    request.on('error', (error) => {
      failure ??= error;
    });
    request.on('close', () => {
      clearTimeout(timer);
      if (status === undefined) reject(failure ?? new Error('Closed without an answer'));
      else resolve(status);
    });
    request.end(body);
  });
}

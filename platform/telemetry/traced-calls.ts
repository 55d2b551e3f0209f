import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { childOf, parseTraceparent, traceparentOf } from './trace-context.ts';
import type { Tracer } from './tracer.ts';

export interface Sampling {
  /** Of the calls that bring no `traceparent`. The others have decided for themselves. */
  share: number;
  /** The most calls traced in a second, whatever callers ask for. */
  perSecond: number;
}

interface Call {
  /** Express adds the route once one has matched. */
  request: IncomingMessage & { route?: { path: string } };
  response: ServerResponse;
}

const CALL_BEGINS = 'http.server.request.start';

/**
 * Samples the writes that reach `port`, before any route sees them. A sampled call's `traceparent`
 * then names our own span, and any other call has none. Returns the function that ends this.
 */
export function traceCalls(tracer: Tracer, port: number, sampling: Sampling): () => void {
  let second = 0;
  let taken = 0;

  function hasRoom(now: number): boolean {
    if (second !== Math.floor(now / 1000)) [second, taken] = [Math.floor(now / 1000), 0];
    return ++taken <= sampling.perSecond;
  }

  function onCall(message: unknown): void {
    const { request, response } = message as Call;
    const { method, headers, socket } = request;
    if (method === 'GET' || method === 'HEAD' || socket.localPort !== port) return;
    const parent = parseTraceparent(headers.traceparent?.toString());
    const isWanted = parent ? parent.isSampled : Math.random() < sampling.share;
    const startedAt = Date.now();
    if (!(isWanted && hasRoom(startedAt))) {
      if (parent) headers.traceparent = undefined;
      return;
    }
    const context = childOf(parent);
    headers.traceparent = traceparentOf(context);
    response.once('close', () => {
      const status = response.headersSent ? response.statusCode : undefined;
      const error = !status || status >= 500 || undefined;
      const tags = { 'span.kind': 'server', 'http.status_code': status, error };
      // The route's pattern, because Jaeger lists every name that it has seen.
      const name = `${method} ${request.route?.path ?? '*'}`;
      tracer.record({ name, context, startedAt, tags });
    });
  }

  subscribe(CALL_BEGINS, onCall);
  return () => void unsubscribe(CALL_BEGINS, onCall);
}

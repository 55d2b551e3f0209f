import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { buffer } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

const { _thrift: thrift } = createRequire(import.meta.url)(
  'jaeger-client/dist/src/thrift.js',
).default;

export interface SeenSpan {
  name: string;
  traceId: string;
  spanId: string;
  parentId: string;
  tags: Record<string, unknown>;
}

const FIELDS: Record<string, string> = { STRING: 'vStr', DOUBLE: 'vDouble', BOOL: 'vBool' };

function decode(body: Buffer): SeenSpan[] {
  return thrift.Batch.rw.fromBuffer(body).value.spans.map((span: any) => ({
    name: span.operationName,
    traceId: span.traceIdHigh.toString('hex') + span.traceIdLow.toString('hex'),
    spanId: span.spanId.toString('hex'),
    parentId: span.parentSpanId.toString('hex'),
    tags: Object.fromEntries(span.tags.map((tag: any) => [tag.key, tag[FIELDS[tag.vType]!]])),
  }));
}

/** Stands in for Jaeger until the test ends. `mood` says how it treats each post. */
export async function startCollector() {
  const collector = {
    endpoint: '',
    spans: [] as SeenSpan[],
    posts: 0,
    mood: 'well' as 'well' | 'hanging' | 'dead',
  };
  const server = createServer(async (request, response) => {
    collector.posts++;
    if (collector.mood === 'dead') request.socket.destroy();
    if (collector.mood !== 'well') return;
    const body = await buffer(request).catch(() => undefined);
    if (body) collector.spans.push(...decode(body));
    response.writeHead(202).end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
  });
  collector.endpoint = `http://127.0.0.1:${(server.address() as AddressInfo).port}/api/traces`;
  return collector;
}

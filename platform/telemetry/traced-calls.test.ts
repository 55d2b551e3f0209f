import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { traceCalls } from './traced-calls.ts';

test('callers cannot have more traced than the limit, and reads are never traced', async () => {
  const server = createServer(({ headers }, response) => response.end(headers.traceparent));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const tracer = { record: vi.fn(), close: async () => undefined };
  const stop = traceCalls(tracer, port, { share: 1, perSecond: 2 });
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => {
    vi.useRealTimers();
    stop();
    server.close().closeAllConnections();
  });
  const traceparent = `00-${'a'.repeat(32)}-${'b'.repeat(16)}-01`;
  async function isTraced(method: string, headers = {}): Promise<boolean> {
    return (await (await fetch(`http://127.0.0.1:${port}`, { method, headers })).text()) !== '';
  }

  expect(await isTraced('GET')).toBe(false);
  expect(await isTraced('POST')).toBe(true);
  expect(await isTraced('POST', { traceparent })).toBe(true);
  expect(await isTraced('POST', { traceparent })).toBe(false);
  vi.setSystemTime(Date.now() + 1000);
  expect(await isTraced('POST', { traceparent })).toBe(true);
});

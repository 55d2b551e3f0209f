import { createParser } from 'eventsource-parser';
import { expect, onTestFinished } from 'vitest';
import type { Client } from './client.ts';

/** Opens `/v1/events` for the length of one test, and gathers what it carries. */
export async function readEvents(client: Client, query = '', headers: Record<string, string> = {}) {
  const leaving = new AbortController();
  onTestFinished(() => leaving.abort());
  const response = await fetch(`${client.url}/v1/events${query}`, {
    headers: { authorization: `Bearer ${client.key}`, ...headers },
    signal: leaving.signal,
  });
  expect(response.status).toBe(200);
  const events: any[] = [];
  const parser = createParser({ onEvent: ({ data }) => events.push(JSON.parse(data)) });
  const ended = (async () => {
    for await (const text of response.body!.pipeThrough(new TextDecoderStream())) parser.feed(text);
  })().catch(() => undefined);
  const eventFor = ({ requestId }: { requestId: string }) =>
    events.find((event) => event.data.requestId === requestId);
  return {
    events,
    ended,
    eventFor,
    async until(receipt: { requestId: string }) {
      await expect.poll(() => eventFor(receipt), { timeout: 50_000 }).toBeDefined();
      return eventFor(receipt);
    },
  };
}

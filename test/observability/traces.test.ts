import { expect, onTestFinished, test } from 'vitest';
import { MOST_SPANS, openJaegerTracer } from '../../platform/telemetry/adapters/jaeger.ts';
import { createLog } from '../../platform/telemetry/log.ts';
import { childOf } from '../../platform/telemetry/trace-context.ts';
import { sampleAgreement } from '../support/client.ts';
import { startProduct } from '../support/product.ts';
import { startCollector } from './collector.fixture.ts';
import { callersTrace, PATIENTLY, STEPS, stepsOf } from './trace.fixture.ts';

async function startTraced(share: string) {
  const collector = await startCollector();
  const product = await startProduct({ TRACE_ENDPOINT: collector.endpoint, TRACE_SAMPLE: share });
  onTestFinished(product.stop);
  const maker = product.as('tech.maker');
  const create = (headers?: Record<string, string>) =>
    maker.commit('POST', '/v1/agreements', sampleAgreement(), headers);
  return { collector, maker, create };
}

test("a caller's trace is continued to the notification, and no other call is traced", async () => {
  const { collector, create } = await startTraced('0');
  await create();
  await create(callersTrace('00').headers);
  await create({ traceparent: 'nonsense' });
  const caller = callersTrace();
  const { requestId, txId, blockNumber } = await create(caller.headers);

  const { spans } = collector;
  const named = (name: string) => spans.find((span) => span.name === name);
  await expect.poll(() => stepsOf(spans, requestId), PATIENTLY).toEqual(STEPS);
  await expect
    .poll(() => named('POST /v1/agreements'), PATIENTLY)
    .toMatchObject({
      parentId: caller.spanId,
      spanId: named('send')!.parentId,
      tags: { 'http.status_code': 201 },
    });
  expect(named('notify')!.tags).toEqual({ requestId, txId, blockNumber, status: 'COMMITTED' });
  expect(new Set(spans.map(({ traceId }) => traceId))).toEqual(new Set([caller.traceId]));
});

test('each sampled request of a batch gets the whole path, and a sick collector costs none', async () => {
  const { collector, maker, create } = await startTraced('1');
  const requests = [1, 2, 3].map(() => ({ action: 'create', body: sampleAgreement() }));
  const [batch, ...singles] = await Promise.all([
    maker.settle('POST', '/v1/batch', { requests }),
    create(),
    create(),
  ]);
  for (const { requestId } of [...batch.body.receipts, ...singles]) {
    await expect.poll(() => stepsOf(collector.spans, requestId), PATIENTLY).toEqual(STEPS);
  }

  for (const mood of ['dead', 'hanging'] as const) {
    collector.mood = mood;
    const { posts } = collector;
    await create();
    await expect.poll(() => collector.posts, PATIENTLY).toBeGreaterThan(posts);
    expect((await create()).status).toBe('COMMITTED');
  }
});

test('spans are dropped and counted while the collector hangs, and flow once it is back', async () => {
  const collector = await startCollector();
  collector.mood = 'hanging';
  let dropped = 0;
  const tracer = openJaegerTracer({
    service: 'test',
    endpoint: collector.endpoint,
    log: createLog('test', 'silent'),
    onDropped: (spans) => (dropped += spans),
    timeoutMs: 500,
  });
  onTestFinished(tracer.close);
  const span = { name: 'step', context: childOf(undefined), startedAt: Date.now(), tags: {} };
  for (let count = 0; count < MOST_SPANS + 7; count++) tracer.record(span);
  expect(dropped).toBe(7);

  await expect.poll(() => dropped, PATIENTLY).toBeGreaterThan(7);
  collector.mood = 'well';
  await expect.poll(() => collector.spans.length, PATIENTLY).toBeGreaterThan(0);
});

import { expect, it } from 'vitest';
import type { Batch } from '../platform/ledger/ledger.ts';
import { eventually } from '../platform/queue/queue.suite.ts';
import { consumerBench, idsOf, request } from './consumer.fixture.ts';

const COMMITTED = { status: 'COMMITTED' };

it('lets small work pass a backlog larger than its window, but not on the same agreement', async () => {
  const bench = await consumerBench({ BATCH_SIZE: 250, IN_FLIGHT: 1 });
  // Refusals, which cost the ledger little.
  const backlog = Array.from({ length: 3500 }, (_, i) => request(`r${i}`, `B-${i}`, 'cancel', {}));
  backlog.push(request('imported', 'A'));
  for (const { envelope } of backlog) envelope.bulk = true;
  await bench.queue.send([
    ...backlog,
    request('after', 'A', 'cancel', {}),
    request('own', 'C'),
    request('other', 'D', 'approve', { revision: 1 }, 'capm-uk.approver'),
  ]);
  await bench.consume();

  expect(await bench.outcomeOf('after')).toMatchObject({ ...COMMITTED, version: 2 });
  const order = bench.batches.flatMap(idsOf);
  expect(order.indexOf('own')).toBeLessThan(1000);
  expect(order.indexOf('other')).toBeLessThan(1000);
  expect(order).toHaveLength(backlog.length + 3);
  expect((await bench.metrics.takenEarly.get()).values[0]?.value).toBeGreaterThanOrEqual(2);
});

it('cuts a batch that would write too much before it is submitted, and the next in advance', async () => {
  const bench = await consumerBench({ BATCH_SIZE: 8, IN_FLIGHT: 1 });
  await bench.queue.send(Array.from({ length: 12 }, (_, i) => request(`r${i}`)));
  const submitted: number[] = [];
  await bench.consume(async (batch: Batch) => {
    const { txId, submit } = await bench.ledger.endorse(batch);
    const count = batch.entries.length;
    const writtenBytes = count * 2 ** 19;
    return { txId, writtenBytes, submit: () => submit().then(() => void submitted.push(count)) };
  });

  expect(await bench.outcomeOf('r11')).toMatchObject(COMMITTED);
  await eventually(() => expect(submitted).toEqual([2, 2, 2, 2, 2, 2]));
  expect(bench.batches.map(({ entries }) => entries.length)).toEqual([8, ...submitted]);
});

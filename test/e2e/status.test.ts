import { expect, test } from 'vitest';
import { sampleAgreement } from '../support/client.ts';
import { useProduct } from '../support/product.ts';

const product = useProduct();

test('the operations view needs a key', async () => {
  expect((await product.as().get('/v1/operations')).status).toBe(401);
});

test('the operations view counts a request, and names nobody', async () => {
  const maker = product.as('tech.maker');
  const read = async () => (await maker.get('/v1/operations')).body;
  const before = await read();
  const { blockNumber } = await maker.commit('POST', '/v1/agreements', sampleAgreement());

  await expect
    .poll(read, { timeout: 30_000 })
    .toSatisfy(
      ({ ready, ledger, totals }) =>
        ready &&
        ledger.storedBlocks > Number(blockNumber) &&
        totals.finished > before.totals.finished,
    );
  const after = await read();
  expect(after.totals.accepted).toBe(after.totals.finished + after.backlog.requests);
  expect(after.recent.committed).toBeGreaterThan(0);
  expect(after.process.phases[0]).toMatchObject({ phase: 'accept', count: expect.any(Number) });
  expect(JSON.stringify(after)).not.toMatch(/tech/i);
});

import { expect, test } from 'vitest';
import { sampleAgreement, uniqueId } from '../support/client.ts';
import { useProduct } from '../support/product.ts';

const product = useProduct();

const keyedEntry = () => ({
  action: 'create',
  body: sampleAgreement(),
  idempotencyKey: uniqueId(),
});

test("a batch's key is held even when every entry has a key of its own", async () => {
  const headers = { 'idempotency-key': uniqueId() };
  const send = (requests: object[]) =>
    product.as('tech.maker').post('/v1/batch', { requests }, headers);
  const idsOf = ({ body }: any) => body.receipts.map((receipt: any) => receipt.requestId);
  const entries = [keyedEntry(), keyedEntry()];

  const first = await send(entries);
  expect(idsOf(first)).toHaveLength(2);
  expect(idsOf(await send(entries))).toEqual(idsOf(first));
  expect((await send([keyedEntry()])).body.code).toBe('IDEMPOTENCY_KEY_REUSED');
});

import { expect, test } from 'vitest';
import { sampleAgreement } from '../support/client.ts';
import { readEvents } from '../support/event-reader.ts';
import { useProduct } from '../support/product.ts';

const product = useProduct();
const maker = () => product.as('tech.maker');

test('parties hear of a commit, and only the sender of a rejection', async () => {
  const own = await readEvents(maker());
  const foreign = await readEvents(product.as('wm-us.maker'));
  const terms = sampleAgreement();
  const created = await maker().commit('POST', '/v1/agreements', terms);
  const submitted = await maker().commit('POST', `/v1/agreements/${terms._id}/submit`);
  const clash = (await maker().post('/v1/agreements', terms)).body;
  const recalled = await maker().commit('POST', `/v1/agreements/${terms._id}/recall`);

  expect(await own.until(submitted)).toMatchObject({
    specversion: '1.0',
    type: 'counterfoil.request.committed',
    subject: terms._id,
    data: { ...submitted, agreementStatus: 'PENDING_APPROVAL' },
  });
  expect((await own.until(clash)).type).toBe('counterfoil.request.rejected');
  await foreign.until(recalled);
  expect([created, submitted, clash].map((receipt) => !!foreign.eventFor(receipt))).toEqual([
    false,
    true,
    false,
  ]);
});

test('a stream resumes after Last-Event-ID, which wins over ?after', async () => {
  const live = await readEvents(maker());
  const requests = Array.from({ length: 20 }, () => ({
    action: 'create',
    body: sampleAgreement(),
  }));
  const { receipts } = (await maker().post('/v1/batch', { requests })).body;
  for (const receipt of receipts) await live.until(receipt);
  const resumed = await readEvents(maker(), '?after=0', { 'last-event-id': live.events[9].id });
  const last = await maker().commit('POST', '/v1/agreements', sampleAgreement());
  await Promise.all([live.until(last), resumed.until(last)]);
  const expected = live.events.slice(10, live.events.indexOf(live.eventFor(last)) + 1);
  expect(resumed.events.slice(0, expected.length)).toEqual(expected);
});

import { expect, test } from 'vitest';
import { APPROVERS, sampleAgreement, uniqueId } from '../support/client.ts';
import { useProduct } from '../support/product.ts';

const product = useProduct();
const maker = () => product.as('tech.maker');

async function create(query = '', changes = {}) {
  const terms = sampleAgreement(changes);
  await maker().commit('POST', `/v1/agreements${query}`, terms);
  return { terms, path: `/v1/agreements/${terms._id}` };
}

async function approveAll(path: string) {
  const { revision } = (await maker().get(path)).body;
  await Promise.all(
    APPROVERS.map((user) => product.as(user).commit('POST', `${path}/approve`, { revision })),
  );
  return (await maker().get(path)).body;
}

test('an agreement binds once all approve, and changes only when all approve again', async () => {
  const { terms, path } = await create('?submit=true');
  expect((await maker().get(path)).body.proposal).toMatchObject({
    approvedBy: [],
    awaiting: { length: 4 },
  });
  expect((await product.as('wm-us.approver').get(`${path}/actions`)).body.actions).toEqual([
    'approve',
    'reject',
  ]);
  const approved = await approveAll(path);
  expect(approved).toMatchObject({ _id: terms._id, status: 'APPROVED', proposal: null });
  expect((await maker().get(`${path}?source=ledger`)).body).toEqual(approved);

  await product
    .as('wm-us.maker')
    .commit('POST', `${path}/amend`, { ...approved, description: 'New' });
  expect((await maker().get(path)).body.description).toBe(terms.description);
  expect((await approveAll(path)).description).toBe('New');

  const history = (await maker().get(`${path}/history`)).body.items;
  const edit = [{ pointer: '/description', before: terms.description, after: 'New' }];
  expect(history.at(-5).change).toMatchObject({ by: 'wm-us.maker', fields: [], proposed: edit });
  expect(history.at(-1).change.fields).toEqual(edit);
  expect(
    history
      .at(-1)
      .change.approvals.map(({ by }: any) => by)
      .sort(),
  ).toEqual(APPROVERS.toSorted());
  expect(history).toMatchObject((await maker().get(`${path}/history?source=ledger`)).body.items);
});

test('a dispute is resolved, and the agreement closed and reversed', async () => {
  const { path } = await create('?submit=true');
  await approveAll(path);
  const disputed = await maker().commit('POST', `${path}/dispute`, { reason: 'Too high' });
  expect(disputed.agreementStatus).toBe('DISPUTED');
  for (const [action, body, status] of [
    ['resolve', undefined, 'APPROVED'],
    ['close', undefined, 'CLOSED'],
    ['reverse', { period: '2027-01', reason: 'Billed twice' }, 'REVERSED'],
  ] as const) {
    await maker().commit('POST', `${path}/${action}`, body);
    expect((await approveAll(path)).status).toBe(status);
  }
});

test('a proposal is rejected or recalled, and the draft cancelled', async () => {
  const { path } = await create('?submit=true');
  const receipts = [
    await product
      .as('wm-us.approver')
      .commit('POST', `${path}/reject`, { revision: 1, reason: 'No' }),
    await maker().commit('POST', `${path}/submit`),
    await maker().commit('POST', `${path}/recall`),
    await maker().commit('DELETE', path),
  ];
  expect(receipts.map((receipt) => receipt.agreementStatus)).toEqual([
    'REJECTED',
    'PENDING_APPROVAL',
    'CREATED',
    'CANCELLED',
  ]);
});

test('what is read can be sent back, under its ETag', async () => {
  const { path } = await create();
  const { body, headers } = await maker().get(path);
  const etag = headers.get('etag')!;
  expect((await maker().get(path, { 'if-none-match': etag })).status).toBe(304);
  const put = async (tag: string) =>
    (await maker().settle('PUT', path, body, { 'if-match': tag })).status;
  expect([await put(`W/${etag}`), await put(etag), await put(etag)]).toEqual([412, 200, 412]);
});

test.each(['store', 'ledger'])('the %s shows a unit only what has named it', async (source) => {
  const q = uniqueId();
  const [draft, ...proposed] = await Promise.all(
    ['', '?submit=true', '?submit=true'].map((query) => create(query, { description: q })),
  );
  async function listed(user: string, filter = '') {
    const ids: string[] = [];
    for (let cursor = ''; ; ) {
      const { body } = await product
        .as(user)
        .get(`/v1/agreements?source=${source}&q=${q}&limit=2${filter}${cursor}`);
      ids.push(...body.items.map((item: any) => item._id));
      if (!body.nextCursor) return ids.sort();
      cursor = `&cursor=${encodeURIComponent(body.nextCursor)}`;
    }
  }
  const proposedIds = proposed.map(({ terms }) => terms._id).sort();
  expect(await listed('tech.maker')).toHaveLength(3);
  expect(await listed('tech.maker', '&status=CREATED')).toEqual([draft!.terms._id]);
  expect(await listed('wm-us.approver', '&awaiting=me')).toEqual(proposedIds);
  expect(await listed('wm-us.lead', '&awaiting=me')).toEqual([]);
  expect(await listed('risk.maker')).toEqual([]);
  for (const path of [draft!.path, `${draft!.path}/history`]) {
    expect((await product.as('wm-us.maker').get(`${path}?source=${source}`)).status).toBe(404);
  }
});

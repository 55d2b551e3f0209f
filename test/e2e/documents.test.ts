import { hash, randomBytes } from 'node:crypto';
import { expect, test } from 'vitest';
import { APPROVERS, sampleAgreement } from '../support/client.ts';
import { useProduct } from '../support/product.ts';

const product = useProduct();
const PAGE = { 'content-type': 'text/html' };

async function upload(user: string, content: Buffer = randomBytes(64)) {
  const { status, body } = await product.as(user).post('/v1/documents', content, PAGE);
  expect(status).toBe(201);
  const path = new URL(body.url).pathname;
  return { content, path, link: { ...body, attachmentDate: '2026-11-30' } };
}

async function create(link: object, query = '?submit=true') {
  const terms = sampleAgreement({ supportingDocuments: [link] });
  await product.as('tech.maker').commit('POST', `/v1/agreements${query}`, terms);
  return { terms, path: `/v1/agreements/${terms._id}` };
}

const READERS = ['tech.maker', 'tech.approver', 'capm-uk.maker', 'risk.maker', 'auditor'];

async function readersOf(path: string) {
  const answers = await Promise.all(READERS.map((user) => product.as(user).get(path)));
  for (const { status } of answers) expect([200, 404]).toContain(status);
  return READERS.filter((_, index) => answers[index]!.status === 200);
}

test('a page comes back as it was sent, as a download that cannot run', async () => {
  const { content, path, link } = await upload('tech.maker', Buffer.from('<script>1</script>'));
  expect(link.sha256).toBe(hash('sha256', content));
  expect(link.url).toBe(product.url + path);
  await create({ ...link, name: '../Größe "1"\r\nX: y.html' });

  const { bytes, headers } = await product.as('wm-us.approver').get(path);
  expect(bytes).toEqual(content);
  expect(Object.fromEntries(headers)).toMatchObject({
    'content-type': 'application/octet-stream',
    'content-disposition': expect.stringMatching(/^attachment; filename="\.\._Gr.*__X: y\.html"/),
    'x-content-type-options': 'nosniff',
    'content-security-policy': "sandbox; default-src 'none'",
  });
});

test('a document is seen by its uploader, then by whoever sees the agreement', async () => {
  const { path, link } = await upload('tech.maker');
  expect(await readersOf(path)).toEqual(['tech.maker']);
  const draft = await create(link, '');
  expect(await readersOf(path)).toEqual(['tech.maker', 'tech.approver', 'auditor']);
  await product.as('tech.maker').commit('POST', `${draft.path}/submit`);
  expect(await readersOf(path)).toEqual(READERS.filter((user) => user !== 'risk.maker'));
});

test("an amendment shares its proposer's document, and the history keeps the old one", async () => {
  const [old, added] = [await upload('tech.maker'), await upload('capm-uk.maker')];
  const { terms, path } = await create(old.link);
  const approve = async (revision: number) => {
    for (const user of APPROVERS) {
      await product.as(user).commit('POST', `${path}/approve`, { revision });
    }
  };
  await approve(1);
  const amended = { ...terms, supportingDocuments: [added.link] };
  await product.as('capm-uk.maker').commit('POST', `${path}/amend`, amended);
  expect(await readersOf(added.path)).toContain('tech.approver');
  await approve(2);
  expect(await readersOf(old.path)).toContain('capm-uk.maker');
});

test("neither a hash nor a link in one's own agreement gives another's file", async () => {
  const theirs = await upload('risk.maker');
  await create(theirs.link);
  expect(await readersOf(theirs.path)).toEqual(['risk.maker']);

  const relabelled = theirs.link.url.replace('/RISK.', '/TECH.');
  await create({ ...theirs.link, url: relabelled });
  expect(await readersOf(new URL(relabelled).pathname)).toEqual([]);
  expect(await readersOf(`/v1/documents/${theirs.link.sha256}`)).toEqual([]);
  expect((await upload('tech.maker', theirs.content)).path).not.toBe(theirs.path);
});

test('an agreement that gives another hash does not share the file', async () => {
  const { path, link } = await upload('tech.maker');
  await create({ ...link, sha256: 'f'.repeat(64) });
  expect(await readersOf(path)).toEqual(['tech.maker']);
});

test('a file has from 1 byte to 32 MiB', async () => {
  const maker = product.as('tech.maker');
  const largest = Buffer.alloc(32 * 2 ** 20, 7);
  const { path } = await upload('tech.maker', largest);
  expect((await maker.get(path)).bytes.equals(largest)).toBe(true);
  expect((await maker.post('/v1/documents', Buffer.alloc(largest.length + 1))).status).toBe(413);
  expect((await maker.post('/v1/documents', Buffer.alloc(0))).status).toBe(400);
});

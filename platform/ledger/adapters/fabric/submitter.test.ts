import { verify } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createLog } from '../../../telemetry/log.ts';
import { newCredentials } from './credentials.fixture.ts';
import { BATCH, MockNode, openMockLedger, PATIENTLY } from './network.fixture.ts';

it('takes up a renewed certificate once its key is there too, and loses no batch', async () => {
  const [peer, orderer] = [new MockNode(), new MockNode()];
  let logged = '';
  const log = createLog('test', 'info', { write: (line) => (logged += line) });
  const {
    ledger,
    folder,
    credentials: old,
  } = await openMockLedger({ peers: [peer], orderers: [orderer], log });
  const renewed = await newCredentials('renewed');

  await writeFile(join(folder, 'cert.pem'), renewed.certificate);
  await expect.poll(() => logged, PATIENTLY).toContain('Keeping the old certificate');
  const inHand = await ledger.endorse(BATCH);
  await writeFile(join(folder, 'key.pem'), renewed.key);
  await expect.poll(() => logged, PATIENTLY).toContain('Took up a renewed certificate');
  await inHand.submit();
  await (await ledger.endorse(BATCH)).submit();

  const signers = [old.certificate, renewed.certificate];
  expect(peer.calls('apply').map(({ certificate }) => certificate)).toEqual(signers);
  expect(
    orderer.envelopes.map(({ payload, signature }, i) =>
      verify('sha256', payload, signers[i]!, signature),
    ),
  ).toEqual([true, true]);
  expect(logged).not.toContain('PRIVATE KEY');
});

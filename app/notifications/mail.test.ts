import { expect, onTestFinished, test } from 'vitest';
import { startMailbox } from '../../listener-service/mail/mailbox.fixture.ts';
import { sampleAgreement } from '../../test/support/client.ts';
import { startProduct } from '../../test/support/product.ts';

test('with its settings, the product mails an approver', async () => {
  const { url, letters } = await startMailbox();
  const product = await startProduct({
    SMTP_URL: url,
    MAIL_FROM: 'mail@counterfoil.test',
    PUBLIC_URL: 'https://counterfoil.test',
    MAIL_DIGEST_SECONDS: '1',
  });
  onTestFinished(() => product.stop());
  const user = { unit: 'TECH', roles: ['approver'], email: 'approver@counterfoil.test' };
  await product.as('admin').commit('PUT', '/v1/users/tech.approver', user);
  const agreement = sampleAgreement();
  await product.as('tech.maker').commit('POST', '/v1/agreements?submit=true', agreement);
  const text = expect.stringContaining(`https://counterfoil.test/agreements/${agreement._id}`);
  await expect.poll(() => letters[0], { timeout: 30_000 }).toMatchObject({ to: user.email, text });
});

test('mail without a sender stops the start', async () => {
  const { url } = await startMailbox();
  await expect(startProduct({ SMTP_URL: url })).rejects.toThrow('MAIL_FROM must be set');
});

import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { selfSigned, trust } from '../../platform/outbound/tls.fixture.ts';
import { startMailbox } from './mailbox.fixture.ts';
import { sendLetter } from './smtp.ts';

function send(url: string, signal = new AbortController().signal) {
  const letter = { subject: 'Subject', text: 'Text' };
  return sendLetter({ url, from: 'from@counterfoil.test' }, 'to@counterfoil.test', letter, signal);
}

async function sendTo(onConnection: (socket: Socket) => void, signal: AbortSignal) {
  const server = createServer((socket) =>
    onConnection(socket.on('error', () => undefined).resume()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => void (await once(server.close(), 'close')));
  return send(`smtp://127.0.0.1:${(server.address() as AddressInfo).port}`, signal);
}

test('a server that hangs up has failed, and has refused nobody', async () => {
  const handover = await sendTo((socket) => socket.destroy(), new AbortController().signal);
  expect(handover.result).toBe('failed');
});

test('hangs up on a silent server when aborted', async () => {
  const stopping = new AbortController();
  const handover = await sendTo(() => stopping.abort(), stopping.signal);
  expect(handover).toEqual({ result: 'failed', err: stopping.signal.reason });
});

test.each([
  ['TLS', true],
  ['STARTTLS', false],
])('over %s, the password and the letter go only to a trusted server', async (_, secure) => {
  const { certificate, key } = await selfSigned();
  const signIns: object[] = [];
  const { url, letters } = await startMailbox({
    secure,
    key,
    cert: certificate,
    disabledCommands: [],
    onAuth({ username, password }, session, done) {
      signIns.push({ password, isEncrypted: session.secure });
      done(null, { user: username });
    },
  });
  const withPassword = url.replace('//', '//mailer:p%40ss@');
  expect(await send(withPassword)).toMatchObject({ result: 'failed' });
  expect([signIns, letters]).toEqual([[], []]);

  trust(certificate);
  expect(await send(withPassword)).toEqual({ result: 'sent' });
  expect(signIns).toEqual([{ password: 'p@ss', isEncrypted: true }]);
  expect(letters).toMatchObject([{ subject: 'Subject' }]);
});

test('with requireTLS, a server that offers no STARTTLS gets nothing', async () => {
  const { url, letters } = await startMailbox();
  expect(await send(`${url}?requireTLS=true`)).toMatchObject({ result: 'failed' });
  expect(letters).toEqual([]);
});

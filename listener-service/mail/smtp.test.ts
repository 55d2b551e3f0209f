import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { sendLetter } from './smtp.ts';

async function sendTo(onConnection: (socket: Socket) => void, signal: AbortSignal) {
  const server = createServer((socket) =>
    onConnection(socket.on('error', () => undefined).resume()),
  );
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(async () => void (await once(server.close(), 'close')));
  const url = `smtp://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const letter = { subject: 'Subject', text: 'Text' };
  return sendLetter({ url, from: 'from@counterfoil.test' }, 'to@counterfoil.test', letter, signal);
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

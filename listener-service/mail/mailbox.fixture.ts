import type { AddressInfo } from 'node:net';
import { simpleParser } from 'mailparser';
import { SMTPServer, type SMTPServerOptions } from 'smtp-server';
import { onTestFinished } from 'vitest';

const refusal = (responseCode?: number) =>
  responseCode ? Object.assign(new Error('No'), { responseCode }) : undefined;

/** An SMTP server on loopback that ends with the test. */
export async function startMailbox(options: SMTPServerOptions = {}) {
  const letters: { to: string; subject: string; text: string; html: unknown; headers: string[] }[] =
    [];
  /** The code with which to refuse an address, or every `connection`. */
  const refusals = new Map<string, number>();
  const server = new SMTPServer({
    authOptional: true,
    disableReverseLookup: true,
    disabledCommands: ['STARTTLS'],
    closeTimeout: 100,
    onConnect: (_session, done) => done(refusal(refusals.get('connection'))),
    onRcptTo: ({ address }, _session, done) => done(refusal(refusals.get(address))),
    async onData(stream, { envelope }, done) {
      const { subject = '', text = '', html, headers } = await simpleParser(stream);
      const to = envelope.rcptTo.map(({ address }) => address).join();
      letters.push({ to, subject, text, html, headers: [...headers.keys()] });
      done();
    },
    ...options,
  });
  // A client that hangs up is no failure of the test.
  server.on('error', () => undefined);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => new Promise<void>((resolve) => server.close(() => resolve())));
  const url = `${options.secure ? 'smtps' : 'smtp'}://127.0.0.1:${(server.server.address() as AddressInfo).port}`;
  return { url, letters, refusals };
}

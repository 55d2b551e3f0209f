import { Socket } from 'node:net';
import { createTransport } from 'nodemailer';
import { withDeadline } from '../../platform/async/deadline.ts';
import type { Letter } from './digest.ts';

const DEADLINE_MS = 30_000;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface SmtpSettings {
  url: string;
  from: string;
}

/**
 * `deferred` and `refused` are the server's word on this letter, for now and for good.
 * `failed` would have met any letter: the server is down, or does not accept us.
 */
export type Handover =
  { result: 'sent' } | { result: 'deferred' | 'refused' | 'failed'; err: unknown };

export async function sendLetter(
  { url, from }: SmtpSettings,
  address: string,
  letter: Letter,
  signal: AbortSignal,
): Promise<Handover> {
  const { password, hostname } = new URL(url);
  // Our own socket, because nodemailer has no other way to abandon a letter.
  const socket = new Socket().on('error', () => undefined);
  let hangUp = () => {};
  const abandoned = new Promise<never>((_, reject) => {
    hangUp = () => reject(signal.reason);
  });
  signal.addEventListener('abort', hangUp);
  try {
    const requireTLS = password !== '' && !LOOPBACK.test(hostname);
    const sending = createTransport({ url, socket, requireTLS }).sendMail({
      ...letter,
      from,
      to: { name: '', address },
      headers: { 'Auto-Submitted': 'auto-generated' },
    });
    await withDeadline(Promise.race([sending, abandoned]), DEADLINE_MS, 'Sending a mail');
    return { result: 'sent' };
  } catch (err) {
    socket.destroy();
    const { command, responseCode } = err as { command?: string; responseCode?: number };
    if (!responseCode || (command !== 'RCPT TO' && command !== 'DATA'))
      return { result: 'failed', err };
    return { result: responseCode >= 500 ? 'refused' : 'deferred', err };
  } finally {
    signal.removeEventListener('abort', hangUp);
  }
}

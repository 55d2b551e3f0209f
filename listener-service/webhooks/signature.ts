import { createHmac } from 'node:crypto';
import type { Webhook } from '../../platform/store/webhooks.ts';

/** Standard Webhooks. The id is the same in every attempt at one event, and in a replay. */
export function signedHeaders(
  { id, secret, previous }: Pick<Webhook, 'id' | 'secret' | 'previous'>,
  eventId: number,
  body: string,
  now: number,
): Record<string, string> {
  const messageId = `${id}_${eventId}`;
  const timestamp = String(Math.floor(now / 1000));
  const secrets = previous && now < previous.until ? [secret, previous.secret] : [secret];
  const sign = (one: string) =>
    createHmac('sha256', Buffer.from(one.slice('whsec_'.length), 'base64'))
      .update(`${messageId}.${timestamp}.${body}`)
      .digest('base64');
  return {
    'webhook-id': messageId,
    'webhook-timestamp': timestamp,
    'webhook-signature': secrets.map((one) => `v1,${sign(one)}`).join(' '),
  };
}

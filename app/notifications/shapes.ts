import { z } from 'zod';
import { FAILURES, type Webhook } from '../../platform/store/webhooks.ts';

export const receiverUrl = z
  .string()
  .max(2048)
  .refine(isReceiverUrl, 'Must be an http or https URL with no user name, password or space.');

function isReceiverUrl(text: string): boolean {
  // The URL parser would quietly drop or replace these.
  if (/[\s\p{Cc}\p{Cs}]/u.test(text) || !URL.canParse(text)) return false;
  const { protocol, username, password } = new URL(text);
  return ['http:', 'https:'].includes(protocol) && !username && !password;
}

export const webhookShape = z
  .object({
    id: z.string(),
    url: z.string(),
    createdAt: z.string(),
    status: z.enum(['ACTIVE', 'RETRYING', 'SUSPENDED']),
    after: z.int().describe('The id of the event after which delivery goes on.'),
    failingSince: z.string().optional(),
    retryAt: z.string().optional(),
    previousSecretUntil: z.string().optional().describe('When the secret before stops signing.'),
  })
  .meta({ id: 'Webhook' });

export const webhookWithSecretShape = webhookShape
  .extend({ secret: z.string() })
  .meta({ id: 'WebhookWithSecret' });

export const deliveryShape = z
  .object({
    number: z.int().describe("Counts the webhook's attempts from 1."),
    eventId: z.int(),
    time: z.string(),
    durationMs: z.int(),
    result: z.enum(['DELIVERED', 'FAILED']),
    responseStatus: z.int().optional(),
    failure: z.enum(FAILURES).optional(),
  })
  .meta({ id: 'Delivery' });

const instant = (ms: number | null | undefined) => (ms ? new Date(ms).toISOString() : undefined);

/** Without its secrets. */
export function present(webhook: Webhook): z.output<typeof webhookShape> {
  const { id, url, createdAt, isSuspended, failures } = webhook;
  return {
    id,
    url,
    createdAt,
    status: isSuspended ? 'SUSPENDED' : failures > 0 ? 'RETRYING' : 'ACTIVE',
    after: webhook.cursor,
    failingSince: instant(webhook.failingSince),
    retryAt: instant(webhook.retryAt),
    previousSecretUntil: instant(webhook.previous?.until),
  };
}

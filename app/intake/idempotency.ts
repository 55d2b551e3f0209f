import { createHash } from 'node:crypto';
import type { Arrival } from '../../platform/store/store.ts';
import type { Submission } from './submission.ts';

/** Covers what the client asked for, whatever the order of its keys, and nothing that we chose. */
export function fingerprint({ action, subject, body, ifMatch, submit }: Submission): string {
  return digest(JSON.stringify([action, subject, body, ifMatch, submit === true], sortKeys));
}

/**
 * The key under which each request is stored. Those without their own share the call's: the first
 * holds it as it is and the rest with their index, each with a hash of the whole call. So any other
 * call with that key is caught at its first request.
 */
export function keysOf(
  submissions: readonly Submission[],
  fingerprints: readonly string[],
  callKey: string | undefined,
): Arrival['idempotency'][] {
  const callHash = callKey === undefined ? '' : digest(fingerprints.join());
  const holder = submissions.findIndex(({ idempotencyKey }) => idempotencyKey === undefined);
  return submissions.map(({ idempotencyKey }, index) => {
    if (idempotencyKey !== undefined) {
      return { key: idempotencyKey, bodyHash: digest(fingerprints[index] ?? '') };
    }
    if (callKey === undefined) return undefined;
    // No client's key holds a line feed.
    return { key: index === holder ? callKey : `${callKey}\n${index}`, bodyHash: callHash };
  });
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

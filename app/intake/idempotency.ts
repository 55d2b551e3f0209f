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
 * call with that key is caught at its first request. If all have their own, the first reserves it.
 */
export function keysOf(
  submissions: readonly Submission[],
  fingerprints: readonly string[],
  callKey: string | undefined,
): Pick<Arrival, 'idempotency' | 'reserves'>[] {
  const callHash = callKey === undefined ? '' : digest(fingerprints.join());
  const holder = submissions.findIndex(({ idempotencyKey }) => idempotencyKey === undefined);
  return submissions.map(({ idempotencyKey }, index) => {
    if (idempotencyKey !== undefined) {
      const idempotency = { key: idempotencyKey, bodyHash: digest(fingerprints[index] ?? '') };
      if (callKey === undefined || holder >= 0 || index > 0) return { idempotency };
      const ownKeys = submissions.map((submission) => submission.idempotencyKey);
      if (ownKeys.includes(callKey)) return { idempotency };
      const bodyHash = digest(JSON.stringify([callHash, ownKeys]));
      return { idempotency, reserves: { key: callKey, bodyHash } };
    }
    if (callKey === undefined) return {};
    // No client's key holds a line feed.
    const key = index === holder ? callKey : `${callKey}\n${index}`;
    return { idempotency: { key, bodyHash: callHash } };
  });
}

function digest(text: string): string {
  return createHash('sha256').update(text).digest('base64url');
}

function sortKeys(_key: string, value: unknown): unknown {
  if (typeof value !== 'object' || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
}

import { withDeadline } from '../../platform/async/deadline.ts';
import { LEASE_MS } from '../../platform/events/lease.ts';

const READ_DEADLINE_MS = 10_000;

/** Callers share one read, failed or not, for `ms` from when it began. */
export function leased<Value>(read: () => Promise<Value>, ms = LEASE_MS): () => Promise<Value> {
  let latest: Promise<Value> | undefined;
  let expiresAt = 0;
  return () => {
    const now = performance.now();
    if (!latest || now >= expiresAt) {
      expiresAt = now + ms;
      latest = withDeadline(read(), READ_DEADLINE_MS, 'A read');
    }
    return latest;
  };
}

import { withDeadline } from '../../platform/async/deadline.ts';
import { pause } from '../../platform/async/pause.ts';

/**
 * How long a gateway trusts what it read about keys and the directory. Whoever reports a change to
 * them first waits this long, so that no gateway acts on the old state once the change is known.
 */
const LEASE_MS = 50;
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

/** Resolves once every lease that is running now, on any gateway, has ended. */
export async function outlastLeases(): Promise<void> {
  // A timer counts from the start of the event loop's turn, so it can fire early.
  const end = performance.now() + LEASE_MS;
  while (performance.now() < end) await pause(end - performance.now());
}

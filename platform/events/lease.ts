import { pause } from '../async/pause.ts';

/**
 * How long a gateway trusts what it read about keys and the directory. Whoever reports a change to
 * them first waits this long, so that no gateway acts on the old state once the change is known.
 */
export const LEASE_MS = 50;

/** Resolves once every lease that is running now, on any gateway, has ended. */
export async function outlastLeases(): Promise<void> {
  // A timer counts from the start of the event loop's turn, so it can fire early.
  const end = performance.now() + LEASE_MS;
  while (performance.now() < end) await pause(end - performance.now());
}

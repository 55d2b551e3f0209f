import { setTimeout as sleep } from 'node:timers/promises';

/** Waits, and returns early without an error when aborted. */
export async function pause(ms: number, signal?: AbortSignal): Promise<void> {
  await sleep(ms, undefined, signal && { signal }).catch(() => undefined);
}

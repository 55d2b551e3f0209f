import { backoffMs } from '../../platform/async/backoff.ts';
import type { Delivery, Progress } from '../../platform/store/webhooks.ts';

const HOUR_MS = 3_600_000;
const FIRST_RETRY_MS = 1000;
const GIVE_UP_MS = 72 * HOUR_MS;
/** Standard Webhooks: the receiver wants no more. */
const GONE = 410;

export function afterPassing({ horizon }: Progress, eventId: number): Progress {
  const healthy = { failures: 0, failingSince: null, retryAt: null, isSuspended: false };
  return { ...healthy, horizon, cursor: eventId };
}

/** The cursor stays, so that giving up skips nothing: a replay goes on from the same event. */
export function afterFailing(progress: Progress, delivery: Delivery, now: number): Progress {
  const failures = progress.failures + 1;
  const failingSince = progress.failingSince ?? now;
  const isSuspended = delivery.responseStatus === GONE || now - failingSince >= GIVE_UP_MS;
  const wait = Math.round(backoffMs(failures, FIRST_RETRY_MS, HOUR_MS));
  return {
    ...progress,
    failures,
    failingSince,
    isSuspended,
    retryAt: isSuspended ? null : now + wait,
  };
}

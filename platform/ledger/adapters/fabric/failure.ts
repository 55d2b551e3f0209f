import { status } from '@grpc/grpc-js';
import { LedgerError } from '../../ledger.ts';
import { hasStatus } from './connection.ts';

/** A node said no, with a status that it gives for a bad transaction and for its own troubles alike. */
export class Declined extends Error {
  override readonly name = 'Declined';
}

/** Anything not proven to be the batch's fault is an outage, for that verdict loses nothing. */
export function toLedgerError(error: unknown, what: string, txId?: string): LedgerError {
  const code = error instanceof LedgerError ? error.code : 'UNAVAILABLE';
  const detail = error instanceof Error ? error.message : String(error);
  return new LedgerError(code, `${what}: ${detail}`, { cause: error, ...(txId && { txId }) });
}

export function isBatchFailure(error: unknown): boolean {
  return error instanceof LedgerError && error.code === 'BATCH_FAILED';
}

/**
 * Blames the batch only if the node declines it twice, and passes `probe` after each time. Once is
 * not enough: the node may have come back between the attempt and the probe.
 */
export async function attemptWithProbe<Result>(
  attempt: () => Promise<Result>,
  probe: () => Promise<unknown>,
): Promise<Result> {
  for (let refusals = 1; ; refusals++) {
    try {
      return await attempt();
    } catch (cause) {
      // gRPC gives this status for a message that is too large. A concurrency limit gives UNKNOWN.
      if (!(cause instanceof Declined || hasStatus(cause, status.RESOURCE_EXHAUSTED))) throw cause;
      await probe();
      if (refusals === 2)
        throw new LedgerError('BATCH_FAILED', (cause as Error).message, { cause });
    }
  }
}

import { startConsumer } from '../../consumer-service/consumer.ts';
import { startDeclaringFormat } from '../../consumer-service/declare-format.ts';
import { systemClock } from '../../platform/async/clock.ts';
import type { Service } from '../../platform/service.ts';
import type { Parts } from '../adapters/parts.ts';

/**
 * Small batches need more transactions in flight to keep the ledger busy. Large ones get fewer,
 * because a lone request waits behind all that is in flight.
 */
function defaultInFlight(batchSize: number): number {
  return batchSize >= 500 ? 4 : Math.max(6, Math.ceil(128 / batchSize));
}

export async function wireConsumer(parts: Parts, clock = systemClock): Promise<Service> {
  const { settings, store, ledger, log, metrics } = parts;
  return startConsumer({
    queue: await parts.queue(),
    ledger,
    store,
    clock,
    log,
    metrics,
    settings: {
      batchSize: settings.BATCH_SIZE,
      batchBytes: settings.BATCH_BYTES,
      inFlight: settings.IN_FLIGHT ?? defaultInFlight(settings.BATCH_SIZE),
      settleTimeoutMs: settings.SETTLE_TIMEOUT_MS,
    },
  });
}

export function wireDeclaration({ settings, ledger, log }: Parts): Promise<Service> {
  return startDeclaringFormat({ ledger, log, format: settings.LEDGER_FORMAT === '1' ? 1 : 2 });
}

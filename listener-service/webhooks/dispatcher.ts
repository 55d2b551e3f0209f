import { setImmediate as yieldToOthers } from 'node:timers/promises';
import type { Guard } from '../../platform/outbound/guard.ts';
import { createPoster } from '../../platform/outbound/poster.ts';
import type { Service } from '../../platform/service.ts';
import type { Store } from '../../platform/store/store.ts';
import type { Log } from '../../platform/telemetry/log.ts';
import type { Metrics } from '../../platform/telemetry/metrics.ts';
import { watchRoster } from '../roster.ts';
import { Shift } from '../shift.ts';
import { takeTurn } from './turn.ts';

const DEADLINE_MS = 10_000;

export interface DispatcherOptions {
  store: Store;
  /** The organisations whose users this deployment notifies. */
  mspIds: readonly string[];
  guard: Guard;
  log: Log;
  metrics: Metrics;
  /** For one attempt. */
  deadlineMs?: number;
}

/**
 * After each block, and every second, gives a turn to each receiver that is due. Receivers take
 * their turns side by side, so that none waits for another. One listener does this at a time.
 */
export function startDispatcher(options: DispatcherOptions): Pick<Service, 'stop'> {
  const { store, log, metrics, deadlineMs = DEADLINE_MS } = options;
  const poster = createPoster(options.guard);
  const roster = watchRoster(store.directory, options.mspIds);
  const context = { store, log, metrics, deadlineMs, poster, roster };
  const shift = new Shift(store.webhooks.duty, log);
  const turns = new Map<string, Promise<void>>();
  let looking: Promise<void> | undefined;
  let mustLook = false;
  let isStopping = false;

  function wake(): void {
    mustLook = true;
    looking ??= look();
  }

  async function look(): Promise<void> {
    do {
      // An embedded store answers at once, so a long replay would otherwise hold up all else.
      await yieldToOthers();
      mustLook = false;
      await startTurns().catch((err) => log.warn({ err }, 'Could not look for due webhooks'));
    } while (mustLook);
    looking = undefined;
  }

  async function startTurns(): Promise<void> {
    if (isStopping) return;
    const due = await store.webhooks.due(Date.now());
    const signal = due.length > 0 && (await shift.claim());
    if (!signal) return;
    for (const id of due) if (!turns.has(id)) turns.set(id, serve(id, signal));
  }

  async function serve(webhookId: string, signal: AbortSignal): Promise<void> {
    try {
      await takeTurn(webhookId, { ...context, signal });
      wake();
    } catch (err) {
      log.warn({ err, webhookId }, "Could not read or store a webhook's progress");
    } finally {
      turns.delete(webhookId);
    }
  }

  const unwatch = store.projection.watch(wake);
  wake();
  return {
    async stop() {
      isStopping = true;
      unwatch();
      await looking;
      await shift.end(Promise.all(turns.values())).finally(() => poster.close());
    },
  };
}

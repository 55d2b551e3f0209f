import { backoffMs } from '../platform/async/backoff.ts';
import { pause } from '../platform/async/pause.ts';
import { repeat } from '../platform/async/repeat.ts';
import type { Service } from '../platform/service.ts';
import type { Store } from '../platform/store/store.ts';
import type { Log } from '../platform/telemetry/log.ts';
import type { Metrics } from '../platform/telemetry/metrics.ts';
import { ChainError } from './chain.ts';
import { type BlockSource, follow, type Progress } from './follow.ts';

export interface ListenerOptions {
  store: Store;
  ledger: BlockSource;
  log: Log;
  metrics: Metrics;
}

const FIRST_RETRY_MS = 100;
const LONGEST_RETRY_MS = 2000;
const LOOK_EVERY_MS = 1000;

/** Keeps the store level with the ledger, whatever fails. Any number may run at once. */
export async function startListener(options: ListenerOptions): Promise<Service> {
  const { store, ledger, log, metrics } = options;
  const stopping = new AbortController();
  let attempt = new AbortController();
  let trouble: unknown = new Error('The listener has not reached the ledger yet');
  let failures = 0;
  let reached = -1;
  let height = 0;

  async function run(): Promise<void> {
    while (!stopping.signal.aborted) {
      attempt = new AbortController();
      reached = -1;
      await follow(store.projection, ledger, attempt.signal, onProgress).catch(onFailure);
    }
  }

  function onProgress(progress: Progress): void {
    const hasAdvanced = reached >= 0 || progress.stored.length > 0;
    reached = progress.blockNumber;
    metrics.listenerLag.set(Math.max(0, height - 1 - reached));
    measure(metrics, progress);
    if (hasAdvanced) failures = 0;
    // To resume proves little while a block waits: it may be the one that keeps failing.
    if (hasAdvanced || failures === 0) trouble = undefined;
  }

  async function onFailure(err: unknown): Promise<void> {
    if (stopping.signal.aborted) return;
    trouble = err;
    reached = -1;
    failures += 1;
    const level = err instanceof ChainError ? 'error' : 'warn';
    log[level]({ err, failures }, 'Could not follow the ledger; will try again');
    await pause(backoffMs(failures, FIRST_RETRY_MS, LONGEST_RETRY_MS), stopping.signal);
  }

  /** Finds what no new block would show: the lag, a recovery, or a rebuild that was cut short. */
  async function look(): Promise<void> {
    const expected = reached;
    const stored = (await store.projection.checkpoint())?.blockNumber ?? -1;
    if (stored < expected) attempt.abort();
    height = await ledger.height();
    metrics.listenerLag.set(Math.max(0, height - 1 - Math.max(stored, reached)));
    if (reached >= 0 && reached >= height - 1) {
      trouble = undefined;
      failures = 0;
    }
  }

  const running = run();
  const stopLooking = repeat(LOOK_EVERY_MS, look, (err) =>
    log.debug({ err }, 'Could not measure the lag'),
  );

  return {
    async ready() {
      if (trouble) throw trouble;
      await store.ping();
    },
    async stop() {
      stopping.abort();
      attempt.abort();
      await Promise.all([running, stopLooking()]);
    },
  };
}

/** Counts only what this listener stored, so that the sum over listeners is right. */
function measure(metrics: Metrics, { stored, seconds }: Progress): void {
  if (stored.length > 0) metrics.phase.observe({ phase: 'project' }, seconds);
  for (const { transactions } of stored) {
    metrics.blockTransactions.observe(transactions.length);
    for (const { action, status } of transactions.flatMap(({ changes }) => changes.outcomes)) {
      metrics.outcomes.inc({ action, status });
    }
  }
}

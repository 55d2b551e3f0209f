import { randomUUID } from 'node:crypto';
import { setMaxListeners } from 'node:events';
import { pause } from '../platform/async/pause.ts';
import type { Duty } from '../platform/store/duty.ts';
import type { Log } from '../platform/telemetry/log.ts';

/** How long the others wait for a listener that died. */
const LEASE_MS = 6000;
const RENEW_MS = 1500;
/** The holder stops this much before the lease ends, for clocks that differ. */
const MARGIN_MS = 1000;
const ASK_AGAIN_MS = 500;

/** This listener's hold on a duty. It renews the lease until it ends or the store fails it. */
export class Shift {
  private readonly holder = randomUUID();
  private term: AbortController | undefined;
  private renewing: Promise<void> | undefined;
  private askAt = 0;
  private hasEnded = false;

  constructor(
    private readonly duty: Duty,
    private readonly log: Log,
  ) {}

  /** Gives a signal that aborts when the lease is lost, or `undefined` if another holds it. */
  async claim(): Promise<AbortSignal | undefined> {
    if (this.term && !this.term.signal.aborted) return this.term.signal;
    const askedAt = performance.now();
    if (askedAt < this.askAt || this.hasEnded) return undefined;
    this.askAt = askedAt + ASK_AGAIN_MS;
    if (!(await this.duty.take(this.holder, LEASE_MS)) || this.hasEnded) return undefined;
    this.term = new AbortController();
    // Each piece of work in hand listens.
    setMaxListeners(0, this.term.signal);
    this.renewing = this.renew(this.term, askedAt);
    return this.term.signal;
  }

  /** Aborts the work in hand, and lets another listener take over once it has `settled`. */
  async end(settled?: Promise<unknown>): Promise<void> {
    this.hasEnded = true;
    if (!this.term) return;
    this.term.abort();
    await Promise.all([this.renewing, settled]);
    await this.duty.release(this.holder);
  }

  private async renew(term: AbortController, takenAt: number): Promise<void> {
    const lapseAfter = (start: number) =>
      setTimeout(() => term.abort(), start + LEASE_MS - MARGIN_MS - performance.now());
    let lapse = lapseAfter(takenAt);
    for (;;) {
      await pause(RENEW_MS, term.signal);
      if (term.signal.aborted) return clearTimeout(lapse);
      const askedAt = performance.now();
      try {
        if (!(await this.duty.take(this.holder, LEASE_MS))) term.abort();
        clearTimeout(lapse);
        lapse = lapseAfter(askedAt);
      } catch (err) {
        this.log.warn({ err }, 'Could not renew a lease');
      }
    }
  }
}

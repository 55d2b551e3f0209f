import { LRUCache } from 'lru-cache';
import type { Meter } from './meter.ts';

/** `COMMITTED`, or the code of the rejection. */
export type Verdict = string;

export function verdictOf(outcome: { status: string; error?: { code: string } }): Verdict {
  return outcome.error?.code ?? outcome.status;
}

/** Pairs accepted requests with their outcomes, whichever of the two is heard first. */
export class Confirmations {
  readonly #dueAt = new Map<string, number>();
  /** Also takes the outcomes of other clients' requests, which nobody ever claims. */
  readonly #early = new LRUCache<string, Verdict>({ max: 50_000 });

  constructor(private readonly meter: Meter) {}

  expect(requestId: string, dueAt: number): void {
    const verdict = this.#early.get(requestId);
    if (verdict === undefined) this.#dueAt.set(requestId, dueAt);
    else this.#count(verdict, dueAt);
  }

  hear(requestId: string, verdict: Verdict): void {
    const dueAt = this.#dueAt.get(requestId);
    if (dueAt === undefined) this.#early.set(requestId, verdict);
    else this.#count(verdict, dueAt);
    this.#dueAt.delete(requestId);
  }

  #count(verdict: Verdict, dueAt: number): void {
    if (verdict === 'COMMITTED') this.meter.confirmed(1, dueAt);
    else this.meter.failed(1, verdict);
  }
}

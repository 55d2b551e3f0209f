/** Turns arrivals into requests on the whole system, or on one part of it. */
export interface Player {
  /** The requests that an arrival brings. */
  weigh(index: number): number;
  /** Resolves when the arrival's sender is free for another. Failures go to the meter. */
  play(index: number, dueAt: number): Promise<void>;
  close(): Promise<void>;
}

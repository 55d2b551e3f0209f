import { pauseOn, systemClock } from '../../platform/async/clock.ts';

/** While jobs overlap, runs begin some time apart, so that each is shared by more of them. */
export interface Spacing {
  leastMs: number;
  /** How far apart they may be while jobs keep coming. */
  mostMs: number;
  /** So long with no new job means that none is coming, as when every client waits for an answer. */
  lullMs: number;
}

interface Job<Input, Output> {
  input: Input;
  weight: number;
  resolve(output: Output): void;
  reject(error: unknown): void;
}

/**
 * One step of a pipeline. Jobs that arrive while it is busy share its next run, in order, and a
 * lone job runs at once. Callers bound how many are waiting.
 */
export class Stage<Input, Output> {
  private readonly waiting: Job<Input, Output>[] = [];
  private isRunning = false;
  private lastAddedAt = 0;

  constructor(
    /** Gives one output for each input. A failure is that of every job in the run. */
    private readonly run: (inputs: Input[]) => Promise<Output[]>,
    /** The most that one run takes, unless a single job weighs more. */
    private readonly maxWeight: number,
    private readonly spacing?: Spacing,
  ) {}

  add(input: Input, weight: number): Promise<Output> {
    return new Promise((resolve, reject) => {
      this.waiting.push({ input, weight, resolve, reject });
      this.lastAddedAt = systemClock.now();
      if (!this.isRunning) void this.drain();
    });
  }

  private async drain(): Promise<void> {
    this.isRunning = true;
    while (this.waiting.length > 0) {
      // Lets the other sockets that are readable in this turn of the event loop join.
      await new Promise(setImmediate);
      const began = systemClock.now();
      const jobs = this.take();
      try {
        const outputs = await this.run(jobs.map((job) => job.input));
        for (const [index, job] of jobs.entries()) job.resolve(outputs[index] as Output);
      } catch (error) {
        // The waiting jobs fail too. Otherwise each would wait out its own deadline in the same
        // outage.
        for (const job of [...jobs, ...this.waiting.splice(0)]) job.reject(error);
      }
      const haveOverlapped = jobs.length > 1 || this.waiting.length > 0;
      if (this.spacing && haveOverlapped) await this.gather(began, this.spacing);
    }
    this.isRunning = false;
  }

  private async gather(lastBegan: number, { leastMs, mostMs, lullMs }: Spacing): Promise<void> {
    for (;;) {
      const lull = Math.min(this.lastAddedAt + lullMs, lastBegan + mostMs);
      const ms = Math.max(lull, lastBegan + leastMs) - systemClock.now();
      if (ms < 1) return;
      await pauseOn(systemClock, ms);
    }
  }

  private take(): Job<Input, Output>[] {
    let weight = 0;
    const end = this.waiting.findIndex((job, index) => {
      weight += job.weight;
      return index > 0 && weight > this.maxWeight;
    });
    return this.waiting.splice(0, end < 0 ? this.waiting.length : end);
  }
}

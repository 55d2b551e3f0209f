import { expect } from 'vitest';
import { createClient } from '../support/client.ts';
import type { Doors } from './clients.fixture.ts';
import { termsOf } from './stories.fixture.ts';

/** One user who sends batches of creates, and never waits as `Retry-After` asks. */
export class Flood {
  readonly accepted: string[] = [];
  offered = 0;
  #batches = 0;

  constructor(
    private readonly doors: Doors,
    private readonly size: number,
  ) {}

  /** Whether the batch was accepted. A refusal must say when to come back. */
  async offer(): Promise<boolean> {
    const { urls, keys } = this.doors;
    const number = this.#batches++;
    const requests = Array.from({ length: this.size }, (_, i) => ({
      action: 'create',
      body: termsOf(`F-${number}-${i}`),
    }));
    this.offered += this.size;
    const client = createClient(urls[number % urls.length]!, keys['tech.maker']);
    const { status, body, headers } = await client.post('/v1/batch', { requests });
    if (status === 202) {
      this.accepted.push(...body.receipts.map(({ requestId }: any) => requestId));
      return true;
    }
    expect(['OVERLOADED', 'RATE_LIMITED', 'UNAVAILABLE']).toContain(body.code);
    expect(Number(headers.get('retry-after'))).toBeGreaterThan(0);
    return false;
  }
}

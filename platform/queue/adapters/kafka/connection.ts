import { withDeadline } from '../../../async/deadline.ts';

const DEADLINE_MS = 10_000;
const DISCONNECT_MS = 3000;

interface Connectable {
  connect(): Promise<void>;
  disconnect(): Promise<void>;
}

/** Never fails, and does not wait long for a broker that has gone silent. */
export async function disconnect(client: Connectable): Promise<void> {
  await withDeadline(client.disconnect(), DISCONNECT_MS, 'Leaving Kafka').catch(() => undefined);
}

/**
 * A kafkajs client that connects on first use and is replaced after any failure, because one
 * that has seen a broker restart can stay stuck for good.
 */
export class Connection<Client extends Connectable> {
  #current: { client: Client; connected: Promise<void> } | undefined;
  #isClosed = false;

  constructor(
    private readonly create: () => Client,
    private readonly prepare?: () => Promise<void>,
  ) {}

  async use<Result>(what: string, work: (client: Client) => Promise<Result>): Promise<Result> {
    if (this.#isClosed) throw new Error('The queue is closed');
    this.#current ??= this.#open();
    const current = this.#current;
    const working = current.connected.then(() => work(current.client));
    try {
      return await withDeadline(working, DEADLINE_MS, what);
    } catch (cause) {
      if (this.#current === current) this.#current = undefined;
      // A `TypeError` from inside a broken client is an outage too, and must not pass for our bug.
      throw new Error(`${what} failed: ${(cause as Error).message}`, { cause });
    } finally {
      // Work that retries connects its client again, so each one's end lets go of a replaced client.
      const isReplaced = this.#isClosed || this.#current !== current;
      if (isReplaced) void working.catch(() => undefined).then(() => disconnect(current.client));
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    if (this.#current) await disconnect(this.#current.client);
  }

  #open(): { client: Client; connected: Promise<void> } {
    const client = this.create();
    return { client, connected: Promise.resolve(this.prepare?.()).then(() => client.connect()) };
  }
}

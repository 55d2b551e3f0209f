import type { Agreement } from '../domain/agreement.ts';
import { unitOf } from '../domain/samples.fixture.ts';
import { answerQuery } from './answer-query.ts';
import { applyBatch } from './apply-batch.ts';
import { directoryBatches, entry } from './entries.fixture.ts';
import type { BatchEntry, Changes, Query, ReadOnlyState, State, Write } from './interface.ts';
import { agreementKey } from './keys.ts';
import { decodeAgreement, decodeWrites } from './records.ts';

/** Writes JSON again with sorted keys, as CouchDB gives it back. */
export function throughCouch(record: string): string {
  return JSON.stringify(JSON.parse(record), (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value,
  );
}

/** A world state in memory that records how the contract used it. */
export class Memory implements State, ReadOnlyState {
  readonly records = new Map<string, string>();
  readonly transactions: Write[][] = [];
  /** The keys of each round trip of the latest batch. */
  reads: string[][] = [];
  hasMango = false;

  static async withDirectory(): Promise<Memory> {
    const memory = new Memory();
    for (const { mspId, entries } of directoryBatches()) await memory.apply(entries, mspId);
    return memory;
  }

  async apply(entries: BatchEntry[], mspId = unitOf(entries[0]!.user).mspId): Promise<Changes> {
    const before = this.transactions.length;
    this.reads = [];
    await applyBatch(this, { mspId, isSubmitter: true }, entries);
    return decodeWrites(this.transactions.slice(before).flat());
  }

  /** Gives the refusal's code, or `COMMITTED`. */
  async send(...request: Parameters<typeof entry>): Promise<string> {
    const [outcome] = (await this.apply([entry(...request)])).outcomes;
    return outcome!.error?.code ?? outcome!.status;
  }

  async ask(query: Query, mspId = unitOf(query.user).mspId): Promise<any> {
    const reply = await answerQuery(this, { mspId, isSubmitter: true }, query);
    return 'answer' in reply ? reply.answer : reply.refused.code;
  }

  agreement(id: string): Agreement | undefined {
    const record = this.records.get(agreementKey(id));
    return record === undefined ? undefined : decodeAgreement(record);
  }

  async getMany(keys: string[]) {
    this.reads.push(keys);
    return keys.map((key) => this.records.get(key));
  }

  async putMany(writes: Write[]) {
    this.transactions.push(writes.toSorted((a, b) => (a.key < b.key ? -1 : 1)));
    for (const { key, value } of writes) this.records.set(key, throughCouch(value));
  }

  async range(start: string, end: string, limit: number, bookmark = start) {
    return this.#page(({ key }) => key >= bookmark && key < end, limit);
  }

  async history(key: string) {
    return this.transactions.flatMap((writes, i) =>
      writes.filter((write) => write.key === key).map(({ value }) => ({ txId: `tx${i}`, value })),
    );
  }

  async select({ selector }: any, limit: number, bookmark = '') {
    if (!this.hasMango) return undefined;
    const start = Buffer.from(bookmark, 'base64url').toString();
    const fits = (record: any) =>
      Object.entries<any>(selector).every(([field, wanted]) =>
        wanted.$elemMatch
          ? record[field]?.includes(wanted.$elemMatch.$eq)
          : record[field] === wanted,
      );
    const page = this.#page(({ key, value }) => key >= start && fits(JSON.parse(value)), limit);
    return { ...page, bookmark: page.bookmark && Buffer.from(page.bookmark).toString('base64url') };
  }

  #page(wanted: (record: Write) => boolean, limit: number) {
    const records = [...this.records.keys()]
      .sort()
      .map((key) => ({ key, value: this.records.get(key)! }))
      .filter(wanted);
    return { records: records.slice(0, limit), bookmark: records[limit]?.key };
  }
}

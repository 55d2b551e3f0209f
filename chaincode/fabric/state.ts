import type { ChaincodeStub, Iterators, StateQueryResponse } from 'fabric-shim';
import type { ReadOnlyState, State, StatePage, Write } from '../contract/interface.ts';
import { refuseField } from '../domain/refusal.ts';
import {
  type BulkLimits,
  decodeValues,
  encodeKey,
  encodeKeys,
  encodeWrite,
  encodeWrites,
  GET_STATE,
  GET_STATE_MULTIPLE,
  PUT_STATE,
  WRITE_BATCH_STATE,
} from './messages.ts';

/** What we know of the peer that runs a transaction, for as long as it stays connected. */
export interface Peer {
  limits: BulkLimits;
  hasRichQueries?: boolean;
  ask(stub: ChaincodeStub, type: number, payload: Uint8Array): Promise<Buffer>;
}

/** Never written, so no cache can answer for the state database. */
const PROBE_KEY = 'probe';

const text = (bytes: Uint8Array) =>
  Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength).toString();

const textIfAny = (bytes: Uint8Array) => (bytes.length > 0 ? text(bytes) : undefined);

function* chunks<Item>(items: Item[], size: number): Generator<Item[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}

async function toPage(
  { iterator, metadata }: StateQueryResponse<Iterators.StateQueryIterator>,
  limit: number,
): Promise<StatePage> {
  const records: Write[] = [];
  for (let next = await iterator.next(); !next.done; next = await iterator.next()) {
    records.push({ key: next.value.key, value: text(next.value.value) });
  }
  await iterator.close();
  const { bookmark } = metadata;
  return records.length === limit && bookmark ? { records, bookmark } : { records };
}

/** The world state of one Fabric transaction. */
export class FabricState implements State, ReadOnlyState {
  constructor(
    private readonly stub: ChaincodeStub,
    private readonly peer: Peer,
  ) {}

  async getMany(keys: string[]): Promise<(string | undefined)[]> {
    const { stub, peer } = this;
    const values: Uint8Array[] = [];
    if (peer.limits.reads === 0) {
      for (const key of keys) values.push(await peer.ask(stub, GET_STATE, encodeKey(key)));
    } else {
      for (const chunk of chunks(keys, peer.limits.reads)) {
        values.push(...decodeValues(await peer.ask(stub, GET_STATE_MULTIPLE, encodeKeys(chunk))));
      }
    }
    if (values.length !== keys.length) {
      throw new Error(`The peer gave ${values.length} values for ${keys.length} keys`);
    }
    return values.map(textIfAny);
  }

  async getRange(start: string, end: string): Promise<Write[]> {
    const records: Write[] = [];
    for await (const { key, value } of this.stub.getStateByRange(start, end)) {
      records.push({ key, value: text(value) });
    }
    return records;
  }

  async putMany(writes: Write[]): Promise<void> {
    const { stub, peer } = this;
    if (peer.limits.writes === 0) {
      for (const write of writes) await peer.ask(stub, PUT_STATE, encodeWrite(write));
    } else {
      for (const chunk of chunks(writes, peer.limits.writes)) {
        await peer.ask(stub, WRITE_BATCH_STATE, encodeWrites(chunk));
      }
    }
  }

  async range(start: string, end: string, limit: number, bookmark?: string): Promise<StatePage> {
    // Fabric starts at a bookmark even when that lies outside the range.
    const from = bookmark !== undefined && bookmark > start ? bookmark : start;
    if (end !== '' && from >= end) return { records: [] };
    const page = await toPage(
      await this.stub.getStateByRangeWithPagination(from, end, limit),
      limit,
    );
    // CouchDB marks the last page with the range's end.
    return page.bookmark === end ? { records: page.records } : page;
  }

  async history(key: string): Promise<{ txId: string; value: string }[]> {
    const newestFirst = [];
    for await (const { txId, value } of this.stub.getHistoryForKey(key)) {
      newestFirst.push({ txId, value: text(value) });
    }
    return newestFirst.reverse();
  }

  async select(query: object, limit: number, bookmark?: string): Promise<StatePage | undefined> {
    this.peer.hasRichQueries ??= await this.detectRichQueries();
    if (!this.peer.hasRichQueries) return undefined;
    const attempt = () => this.find(query, limit, bookmark);
    if (bookmark === undefined) return attempt();
    // A bookmark comes from the user. It is at fault if the query works only without it.
    return attempt().catch(async () => {
      await this.find(query, 1);
      return attempt().catch(() => {
        throw refuseField('/cursor', 'Is not a cursor that the ledger gave');
      });
    });
  }

  /** Resolves only if the state database answers. */
  async probe(): Promise<void> {
    await this.stub.getState(PROBE_KEY);
  }

  private async find(query: object, limit: number, bookmark?: string): Promise<StatePage> {
    const mango = JSON.stringify(query);
    return toPage(await this.stub.getQueryResultWithPagination(mango, limit, bookmark), limit);
  }

  /** A database that reads a key, and refuses the simplest query before and after, has none. */
  private async detectRichQueries(): Promise<boolean> {
    const attempt = () =>
      this.find({ selector: { _id: PROBE_KEY } }, 1).then(
        () => true,
        () => false,
      );
    if (await attempt()) return true;
    await this.probe();
    return attempt();
  }
}

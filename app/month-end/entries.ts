import { z } from 'zod';
import type { Page } from '../../chaincode/contract/interface.ts';
import type { Entries, Entry, Scope } from '../../platform/store/store.ts';
import { pageBy } from '../http/page.ts';

export const entryShape = z
  .object({
    agreementId: z.string(),
    provider: z.string(),
    receiver: z.string(),
    currency: z.string(),
    period: z.string(),
    amount: z.string(),
    isReversal: z.boolean(),
    costCentre: z.string().optional(),
    account: z.string().optional(),
    description: z.string().optional(),
    txId: z.string().describe('The transaction that made it count.'),
    blockNumber: z.int(),
  })
  .meta({ id: 'Entry' }) satisfies z.ZodType<Entry>;

const EXACT_FILTERS = ['provider', 'receiver', 'currency', 'agreementId'] as const;

/** `unit` and `counterparty` may each be on either side. */
export type EntryFilter = Partial<
  Record<(typeof EXACT_FILTERS)[number] | 'period' | 'unit' | 'counterparty', string>
>;

/** Every report starts here, so none can show an amount that the caller's unit is no party to. */
export async function* entriesIn(
  entries: Entries,
  scope: Scope,
  filter: EntryFilter,
): AsyncGenerator<Entry[]> {
  const unit = scope === 'all' ? (filter.unit ?? filter.provider ?? filter.receiver) : scope.unit;
  const parties = [filter.unit, filter.counterparty].filter((party) => party !== undefined);
  const fields = EXACT_FILTERS.filter((field) => filter[field] !== undefined);
  const matches = (entry: Entry) =>
    parties.every((party) => party === entry.provider || party === entry.receiver) &&
    fields.every((field) => entry[field] === filter[field]);
  for await (const chunk of entries.read({ period: filter.period, unit })) {
    yield chunk.filter(matches);
  }
}

export function counterpartyOf(unit: string, { provider, receiver }: Entry): string {
  return provider === unit ? receiver : provider;
}

/**
 * Pages items that come ordered by period and agreement, reading no further than it must.
 * A cursor names a place within an agreement, so others may come and go between pages.
 */
export async function pageOfStream<Item extends { period: string; agreementId: string }>(
  items: AsyncIterable<Item[]>,
  query: { limit: number; cursor?: string },
): Promise<Page<Item>> {
  type Placed = { item: Item; key: string };
  const keyOf = ({ key }: Placed) => key;
  let page: Page<Placed> = pageBy<Placed>([], keyOf, query);
  let agreement = '';
  let place = 0;
  for await (const chunk of items) {
    const placed = chunk.map((item) => {
      const own = `${item.period} ${item.agreementId}`;
      place = own === agreement ? place + 1 : 0;
      agreement = own;
      return { item, key: `${own} ${String(place).padStart(5, '0')}` };
    });
    page = pageBy([...page.items, ...placed], keyOf, query);
    if (page.nextCursor) break;
  }
  return { items: page.items.map(({ item }) => item), nextCursor: page.nextCursor };
}

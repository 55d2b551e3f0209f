import { z } from 'zod';
import { fromMinor, toMinor } from '../../chaincode/domain/money.ts';
import type { Entry } from '../../platform/store/store.ts';

export const balanceShape = z
  .object({
    provider: z.string(),
    receiver: z.string(),
    currency: z.string(),
    period: z.string(),
    amount: z.string().describe('What the receiver owes the provider.'),
  })
  .meta({ id: 'Balance' });

export const paymentShape = z
  .object({ payer: z.string(), payee: z.string(), currency: z.string(), amount: z.string() })
  .meta({ id: 'Payment' });

export type Balance = z.output<typeof balanceShape>;
export type Payment = z.output<typeof paymentShape>;

export function balanceKey({ period, provider, receiver, currency }: Balance): string {
  return `${period} ${provider} ${receiver} ${currency}`;
}

export function paymentKey({ payer, payee, currency }: Payment): string {
  return `${payer} ${payee} ${currency}`;
}

/** In the order of `balanceKey`. */
export async function balancesOf(entries: AsyncIterable<Entry[]>): Promise<Balance[]> {
  const sums = await sumBy(entries, balanceKey, () => 1n);
  return sums.map(({ first: { provider, receiver, currency, period }, sum }) => ({
    provider,
    receiver,
    currency,
    period,
    amount: fromMinor(sum, currency),
  }));
}

/** One payment for each pair and currency, in the order of `paymentKey`. None if they are even. */
export async function nettingOf(entries: AsyncIterable<Entry[]>): Promise<Payment[]> {
  const pairOf = ({ provider, receiver }: Entry): [string, string] =>
    provider < receiver ? [provider, receiver] : [receiver, provider];
  const owedToFirst = await sumBy(
    entries,
    (entry) => `${pairOf(entry)} ${entry.currency}`,
    ({ provider, receiver }) => (provider < receiver ? 1n : -1n),
  );
  return owedToFirst
    .filter(({ sum }) => sum !== 0n)
    .map(({ first, sum }) => {
      const { currency } = first;
      const [a, b] = pairOf(first);
      return sum > 0n
        ? { payer: b, payee: a, currency, amount: fromMinor(sum, currency) }
        : { payer: a, payee: b, currency, amount: fromMinor(-sum, currency) };
    })
    .sort((a, b) => (paymentKey(a) < paymentKey(b) ? -1 : 1));
}

async function sumBy(
  entries: AsyncIterable<Entry[]>,
  keyOf: (entry: Entry) => string,
  signOf: (entry: Entry) => bigint,
): Promise<{ first: Entry; sum: bigint }[]> {
  const groups = new Map<string, { first: Entry; sum: bigint }>();
  for await (const chunk of entries) {
    for (const entry of chunk) {
      const key = keyOf(entry);
      const group = groups.get(key) ?? { first: entry, sum: 0n };
      group.sum += signOf(entry) * toMinor(entry.amount, entry.currency);
      groups.set(key, group);
    }
  }
  return [...groups].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, group]) => group);
}

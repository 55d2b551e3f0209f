import { z } from 'zod';
import type { Entry } from '../../platform/store/store.ts';
import { counterpartyOf } from './entries.ts';

export interface JournalAccounts {
  receivable: string;
  payable: string;
  income: string;
  expense: string;
}

export const postingShape = z
  .object({
    period: z.string(),
    unit: z.string(),
    account: z.string(),
    debit: z.string().nullable(),
    credit: z.string().nullable(),
    currency: z.string(),
    counterparty: z.string(),
    agreementId: z.string(),
    costCentre: z.string().optional(),
    description: z.string().optional(),
    isReversal: z.boolean(),
    txId: z.string(),
  })
  .meta({ id: 'Posting' });

export type Posting = z.output<typeof postingShape>;

/** A debit and an equal credit for each entry, so any run of whole entries balances. */
export async function* journalOf(
  unit: string,
  entries: AsyncIterable<Entry[]>,
  accounts: JournalAccounts,
): AsyncGenerator<Posting[]> {
  for await (const chunk of entries) {
    yield chunk.flatMap((entry) => postingsOf(unit, entry, accounts));
  }
}

function postingsOf(unit: string, entry: Entry, accounts: JournalAccounts): Posting[] {
  // A line's account and cost centre are the receiver's: they say where the cost lands.
  const [debited, credited]: [Side, Side] =
    entry.provider === unit
      ? [{ account: accounts.receivable }, { account: accounts.income }]
      : [
          { account: entry.account || accounts.expense, costCentre: entry.costCentre },
          { account: accounts.payable },
        ];
  const isCredit = entry.amount.startsWith('-');
  const amount = isCredit ? entry.amount.slice(1) : entry.amount;
  const posting = ({ account, costCentre }: Side, isDebit: boolean): Posting => ({
    period: entry.period,
    unit,
    account,
    debit: isDebit ? amount : null,
    credit: isDebit ? null : amount,
    currency: entry.currency,
    counterparty: counterpartyOf(unit, entry),
    agreementId: entry.agreementId,
    costCentre,
    description: entry.description,
    isReversal: entry.isReversal,
    txId: entry.txId,
  });
  const [first, second] = isCredit ? [credited, debited] : [debited, credited];
  return [posting(first, true), posting(second, false)];
}

type Side = Pick<Posting, 'account' | 'costCentre'>;

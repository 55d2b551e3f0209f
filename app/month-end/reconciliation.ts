import { z } from 'zod';
import { fromMinor, toMinor } from '../../chaincode/domain/money.ts';
import { inTurns } from '../../platform/async/turns.ts';
import type { Entry } from '../../platform/store/store.ts';
import { counterpartyOf } from './entries.ts';

export const comparisonShape = z
  .object({
    agreementId: z.string(),
    counterparty: z.string(),
    currency: z.string(),
    agreed: z.string().nullable(),
    booked: z.string().nullable(),
    result: z.enum(['MATCHED', 'DIFFERS', 'MISSING_IN_BOOKS', 'NOT_AGREED']),
  })
  .meta({ id: 'Comparison' });

export type Comparison = z.output<typeof comparisonShape>;

type Subject = Pick<Comparison, 'agreementId' | 'counterparty' | 'currency'>;

/** Adds up amounts by agreement, counterparty and currency. */
export class Totals {
  private readonly totals = new Map<string, { subject: Subject; sum: bigint }>();

  add(subject: Subject, amount: string): void {
    const key = keyOf(subject);
    const total = this.totals.get(key) ?? { subject, sum: 0n };
    total.sum += toMinor(amount, subject.currency);
    this.totals.set(key, total);
  }

  take(subject: Subject): bigint | undefined {
    const key = keyOf(subject);
    const sum = this.totals.get(key)?.sum;
    this.totals.delete(key);
    return sum;
  }

  takeAll(): { subject: Subject; sum: bigint }[] {
    const all = [...this.totals.values()];
    this.totals.clear();
    return all;
  }
}

/**
 * Compares one period's entries with the books, which it uses up. What was agreed comes first, by
 * agreement, so only one agreement is held at a time; then what is only in the books.
 */
export async function* reconcile(
  unit: string,
  entries: AsyncIterable<Entry[]>,
  books: Totals,
): AsyncGenerator<Comparison[]> {
  const agreed = new Totals();
  const finish = () =>
    agreed.takeAll().map(({ subject, sum }) => compare(subject, sum, books.take(subject)));
  let current: string | undefined;
  for await (const chunk of entries) {
    yield chunk.flatMap((entry) => {
      const { agreementId, currency } = entry;
      const finished = agreementId === current ? [] : finish();
      current = agreementId;
      agreed.add(
        { agreementId, counterparty: counterpartyOf(unit, entry), currency },
        entry.amount,
      );
      return finished;
    });
  }
  yield finish();
  for await (const slice of inTurns(books.takeAll())) {
    yield slice.map(({ subject, sum }) => compare(subject, undefined, sum));
  }
}

function compare(subject: Subject, agreed?: bigint, booked?: bigint): Comparison {
  const shown = (sum?: bigint) => (sum === undefined ? null : fromMinor(sum, subject.currency));
  return {
    ...subject,
    agreed: shown(agreed),
    booked: shown(booked),
    result: resultOf(agreed, booked),
  };
}

function resultOf(agreed?: bigint, booked?: bigint): Comparison['result'] {
  // A charge and its reversal in one period leave nothing to book.
  if ((agreed ?? 0n) === (booked ?? 0n)) return 'MATCHED';
  if (agreed === undefined) return 'NOT_AGREED';
  return booked === undefined ? 'MISSING_IN_BOOKS' : 'DIFFERS';
}

function keyOf({ agreementId, counterparty, currency }: Subject): string {
  return JSON.stringify([agreementId, counterparty, currency]);
}

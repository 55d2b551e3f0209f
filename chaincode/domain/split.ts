// How an agreement's amounts were worked out. It explains the lines, and binds nobody: only they do.
import { z } from 'zod';
import type { Split, Terms } from './agreement.ts';
import { type Allocation, allocate, MAX_DECIMALS } from './allocation.ts';
import { amount, outputOnly, unitCode } from './fields.ts';
import { exactAmount, fromMinor, toMinor } from './money.ts';

const MAX_WEIGHTS = 2000;

export const UNSIGNED = new RegExp(`^\\d{1,24}(\\.\\d{1,${MAX_DECIMALS}})?$`);
export const NOT_UNSIGNED = 'Must be zero or more, as a number or a decimal string';

const unsigned = z
  .union([z.number(), z.string()], NOT_UNSIGNED)
  .refine((value) => UNSIGNED.test(String(value)), NOT_UNSIGNED);

export const splitInput = z.strictObject({
  amount: amount.describe('The pool, before its mark-up. For each month that the lines name.'),
  weights: z
    .record(unitCode, unsigned)
    .refine(
      (all) => Object.keys(all).length <= MAX_WEIGHTS,
      `Must be at most ${MAX_WEIGHTS} units`,
    ),
  markupPercent: unsigned.optional(),
  separately: z.boolean().optional().describe('The other units have agreements of their own.'),
  total: outputOnly,
  shares: outputOnly,
  matchesLines: outputOnly,
  differences: outputOnly,
});

/** The split as it is kept, or a `Refusal` if it gives no shares. */
export function completeSplit(input: z.output<typeof splitInput>, currency: string): Split {
  const weights = Object.fromEntries(
    Object.entries(input.weights).map(([unit, weight]) => [unit, String(weight)]),
  );
  const markupPercent = input.markupPercent?.toString();
  allocate({ amount: input.amount, currency, weights, markupPercent }, '/split');
  return {
    amount: exactAmount(input.amount, currency),
    weights,
    ...(markupPercent !== undefined && { markupPercent }),
    ...(input.separately && { separately: true }),
  };
}

/** The first month in which a unit's lines, before tax, do not add up to its share. */
interface Difference {
  unit: string;
  period: string;
  share: string;
  charged: string;
}

export interface CheckedSplit extends Split, Allocation {
  matchesLines: boolean;
  differences: Difference[];
}

/** A client may change the lines and send the split back as it was, so a reader is always told. */
export function checkSplit(split: Split, terms: Terms): CheckedSplit {
  const { currency } = terms;
  const { total, shares } = allocate({ ...split, currency });
  const shareOf = new Map(Object.entries(shares));
  const charges = chargesIn(terms);
  const periods = [...new Set([...charges.values()].flatMap((each) => [...each.keys()]))].sort();
  const units = new Set([...charges.keys(), ...(split.separately ? [] : shareOf.keys())]);
  const differences = [...units].flatMap((unit) => {
    const share = toMinor(shareOf.get(unit) ?? 0, currency);
    const chargedIn = (period: string) => charges.get(unit)?.get(period) ?? 0n;
    const period = periods.find((each) => chargedIn(each) !== share);
    if (period === undefined) return [];
    const charged = fromMinor(chargedIn(period), currency);
    return { unit, period, share: fromMinor(share, currency), charged };
  });
  return { ...split, total, shares, matchesLines: differences.length === 0, differences };
}

/** In minor units, by unit and then by period. */
function chargesIn({
  foreignBURechargeDetails,
  currency,
}: Terms): Map<string, Map<string, bigint>> {
  const charges = new Map<string, Map<string, bigint>>();
  for (const { foreignBUName, foreignBURecharge } of foreignBURechargeDetails) {
    const sums = charges.get(foreignBUName) ?? new Map<string, bigint>();
    for (const { period, foreignBUAmount } of foreignBURecharge) {
      sums.set(period, (sums.get(period) ?? 0n) + toMinor(foreignBUAmount, currency));
    }
    charges.set(foreignBUName, sums);
  }
  return charges;
}

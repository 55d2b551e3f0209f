import type { Agreement, Status } from './agreement.ts';
import { fromMinor, toMinor } from './money.ts';

/** An agreed line, or its negation by a reversal, in the period where it counts. */
export interface AgreedLine {
  agreementId: string;
  provider: string;
  receiver: string;
  currency: string;
  period: string;
  /** A decimal string with the currency's minor units. */
  amount: string;
  isReversal: boolean;
  costCentre?: string;
  account?: string;
  description?: string;
}

const AGREED: Status[] = ['APPROVED', 'DISPUTED', 'CLOSED', 'REVERSED'];

export function isAgreed(status: Status): boolean {
  return AGREED.includes(status);
}

/** All that an agreement makes anyone owe. Empty until every party has approved. */
export function agreedLines(
  agreement: Pick<Agreement, 'id' | 'status' | 'terms' | 'reversal'>,
): AgreedLine[] {
  const { id, status, terms, reversal } = agreement;
  if (!isAgreed(status)) return [];
  const lines = terms.foreignBURechargeDetails.flatMap(({ foreignBUName, foreignBURecharge }) =>
    foreignBURecharge.map(({ foreignBUAmount, period, costCentre, account, description }) => ({
      agreementId: id,
      provider: terms.localBUName,
      receiver: foreignBUName,
      currency: terms.currency,
      period,
      amount: foreignBUAmount,
      isReversal: false,
      ...(costCentre !== undefined && { costCentre }),
      ...(account !== undefined && { account }),
      ...(description !== undefined && { description }),
    })),
  );
  if (!reversal) return lines;
  return lines.concat(
    lines.map((line) => ({
      ...line,
      period: reversal.period,
      amount: fromMinor(-toMinor(line.amount, line.currency), line.currency),
      isReversal: true,
    })),
  );
}

/** Equal for lines of one agreement that post alike. Account and cost centre count; words do not. */
export function substanceOf(line: AgreedLine): string {
  const { receiver, period, currency, amount, account, costCentre } = line;
  return JSON.stringify([receiver, period, currency, amount, account, costCentre]);
}

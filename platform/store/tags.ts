import type { Agreement } from '../../chaincode/domain/agreement.ts';

/** Every filter of a list but `q` asks whether an agreement has one of these. */
export const TAG = {
  visibleTo: (unit: string): string => `visible:${unit}`,
  party: (unit: string): string => `party:${unit}`,
  /** A party, or a unit that sees the agreement: a draft names units that do not see it yet. */
  involves: (unit: string): string => `unit:${unit}`,
  awaiting: (unit: string): string => `awaiting:${unit}`,
  status: (status: string): string => `status:${status}`,
  period: (period: string): string => `period:${period}`,
  hasProposal: 'proposal',
};

/** What is only proposed counts too, as it does in the chaincode's own lists. */
export function tagsOf(agreement: Agreement): string[] {
  const { terms, proposal, reversal } = agreement;
  const tags = new Set([TAG.status(agreement.status), TAG.party(terms.localBUName)]);
  for (const unit of agreement.visibleTo) tags.add(TAG.visibleTo(unit)).add(TAG.involves(unit));
  const proposed = proposal?.terms?.foreignBURechargeDetails ?? [];
  for (const recharge of [...terms.foreignBURechargeDetails, ...proposed]) {
    tags.add(TAG.party(recharge.foreignBUName)).add(TAG.involves(recharge.foreignBUName));
    for (const line of recharge.foreignBURecharge) tags.add(TAG.period(line.period));
  }
  if (reversal) tags.add(TAG.period(reversal.period));
  if (proposal?.reversal) tags.add(TAG.period(proposal.reversal.period));
  if (proposal) tags.add(TAG.hasProposal);
  for (const seat of proposal?.seats ?? []) {
    if (seat.filledBy === undefined) tags.add(TAG.awaiting(seat.unit));
  }
  return [...tags];
}

const UNLISTED = [TAG.visibleTo(''), TAG.party(''), TAG.awaiting('')];

/** Each listed tag costs a row in `listings`. The rest are found through a wider one. */
export function isListed(tag: string): boolean {
  return !UNLISTED.some((prefix) => tag.startsWith(prefix));
}

/** Done here because the databases disagree on case beyond ASCII. Upper case last unites σ and ς. */
export function foldCase(text: string): string {
  return text.toLowerCase().toUpperCase();
}

import type { Agreement, AgreementAction } from './agreement.ts';

/** Every action writes the whole trail again, so it must not outgrow a transaction. */
export const MAX_TRAIL_ENTRIES = 5000;
export const MAX_TRAIL_CHARACTERS = 500_000;

/**
 * How much of those limits an action may find used. Votes, recalls and cancelling only finish what
 * was begun, so they are never refused; and room is kept for closing or reversing.
 */
const SHARE: Partial<Record<AgreementAction, number>> = {
  update: 1,
  submit: 1,
  amend: 1,
  dispute: 1,
  resolve: 1,
  close: 1.2,
  reverse: 1.2,
};

export function hasRoomFor({ statuses }: Agreement, action: AgreementAction): boolean {
  const share = SHARE[action];
  if (share === undefined) return true;
  const characters = statuses.reduce((sum, { description }) => sum + description.length, 0);
  return statuses.length < MAX_TRAIL_ENTRIES * share && characters < MAX_TRAIL_CHARACTERS * share;
}

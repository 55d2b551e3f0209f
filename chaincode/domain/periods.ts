import type { Agreement } from './agreement.ts';
import type { Directory } from './command.ts';
import { type AgreedLine, agreedLines, substanceOf } from './entries.ts';
import { Refusal } from './refusal.ts';

/**
 * Refuses a change that would add, drop or alter an agreed line in a period that either side has
 * closed.
 */
export function checkPeriodsOpen(before: Agreement, after: Agreement, directory: Directory): void {
  const closedBy = ({ provider, receiver, period }: AgreedLine) =>
    [provider, receiver].find((unit) =>
      directory.periodsOf(unit).some((each) => each.closed && each.period === period),
    );
  const surplus = new Map<string, { line: AgreedLine; count: number }>();
  const tally = (agreement: Agreement, step: number) => {
    for (const line of agreedLines(agreement).filter(closedBy)) {
      const key = substanceOf(line);
      surplus.set(key, { line, count: (surplus.get(key)?.count ?? 0) + step });
    }
  };
  tally(before, -1);
  tally(after, +1);
  for (const { line, count } of surplus.values()) {
    if (count === 0) continue;
    throw new Refusal(
      'PERIOD_CLOSED',
      `${closedBy(line)} has closed ${line.period}, and this would change its amounts there`,
    );
  }
}

import { hasRoleFor } from './access.ts';
import type { Line, Seat, Terms } from './agreement.ts';
import type { Directory } from './command.ts';
import { fillLineIds, type Replaced } from './line-ids.ts';
import { exactAmount } from './money.ts';
import { checkAmounts, linePointer } from './parse-body.ts';
import { actsFor } from './parties.ts';
import { type FieldError, refuseField, refuseFields } from './refusal.ts';
import type { TermsInput } from './shapes.ts';
import { completeSplit } from './split.ts';
import { withPercentsAsText } from './tax.ts';

/**
 * Checks the input against the directory and fills in every default. The `creationDate` of the
 * replaced terms carries over, so that lines without a period stay in their month.
 */
export function completeTerms(
  input: TermsInput,
  replaced: Replaced | undefined,
  directory: Directory,
  at: string,
): Terms {
  const current = replaced?.terms;
  if (current && input.localBUName !== current.localBUName) {
    throw refuseField(
      '/localBUName',
      `The local unit is ${current.localBUName}, and never changes`,
    );
  }
  const local = directory.findUnit(input.localBUName);
  if (!local) throw refuseField('/localBUName', `There is no unit ${input.localBUName}`);
  checkNames(input, current, directory);

  const currency = input.currency ?? local.currency;
  const creationDate = input.creationDate ?? current?.creationDate ?? at;
  const month = creationDate.slice(0, 7);
  const exactly = (amount: string | number) => {
    try {
      return exactAmount(amount, currency);
    } catch (error) {
      checkAmounts(input, currency); // Throws, naming this amount and every other bad one.
      throw error;
    }
  };
  const recharges = input.foreignBURechargeDetails.map((recharge) => ({
    foreignBUName: recharge.foreignBUName,
    foreignBURecharge: recharge.foreignBURecharge.map((line) => ({
      // First, because V8 is slow to add a field to an object that began as a copy.
      lineId: line.lineId,
      ...withPercentsAsText(line),
      foreignBUAmount: exactly(line.foreignBUAmount),
      period: line.period ?? month,
    })),
  }));
  return {
    type: input.type ?? 'RECHARGE',
    ...(input.description !== undefined && { description: input.description }),
    creationDate,
    localBUName: local.code,
    currency,
    foreignBURechargeDetails: fillLineIds(recharges, replaced, directory.format),
    supportingDocuments: input.supportingDocuments ?? [],
    ...(input.attributes && { attributes: input.attributes }),
    ...(input.split && { split: completeSplit(input.split, currency) }),
  };
}

export function linesOf(terms: Terms): Line[] {
  return terms.foreignBURechargeDetails.flatMap((recharge) => recharge.foreignBURecharge);
}

/** A seat for each approver that the lines name. One who is named for two units has two. */
export function namedSeats(...all: (Terms | undefined)[]): Seat[] {
  const seats: Seat[] = [];
  const unitsByApprover = new Map<string, string[]>();
  for (const terms of all) {
    for (const { foreignBUName: unit, foreignBURecharge } of terms?.foreignBURechargeDetails ??
      []) {
      for (const { foreignBUApproverId: approver } of foreignBURecharge) {
        const units = unitsByApprover.get(approver) ?? [];
        if (units.includes(unit)) continue;
        unitsByApprover.set(approver, [...units, unit]);
        seats.push({ unit, approver });
      }
    }
  }
  return seats;
}

/** An approver who was already named may stay after leaving the role or the unit: another will stand in. */
export function checkNames(
  input: TermsInput,
  current: Terms | undefined,
  directory: Pick<Directory, 'findUnit' | 'findUser'>,
): void {
  const errors: FieldError[] = [];
  const alreadyNamed = namedSeats(current);
  for (const [i, recharge] of input.foreignBURechargeDetails.entries()) {
    const unit = recharge.foreignBUName;
    if (!directory.findUnit(unit)) {
      const pointer = `/foreignBURechargeDetails/${i}/foreignBUName`;
      errors.push({ pointer, detail: `There is no unit ${unit}` });
      continue;
    }
    for (const [j, { foreignBUApproverId: id }] of recharge.foreignBURecharge.entries()) {
      const user = directory.findUser(id);
      if (user && actsFor(user, unit) && hasRoleFor(user, 'approve')) continue;
      if (alreadyNamed.some((seat) => seat.approver === id && seat.unit === unit)) continue;
      const pointer = `${linePointer(i, j)}/foreignBUApproverId`;
      errors.push({ pointer, detail: `${id} is not an approver of ${unit}` });
    }
  }
  if (errors.length > 0) throw refuseFields(errors);
}

// Which keys a batch may need, so that two round trips fetch them all. An earlier request of the
// same batch can only bring in names from its own body, which the first round has covered.
import type { Terms } from '../domain/agreement.ts';
import type { Command } from '../domain/command.ts';
import { hasTerms, type TermsInput } from '../domain/shapes.ts';
import { adminsKey, agreementKey, periodsKey, unitKey, userKey } from './keys.ts';
import type { Snapshot } from './snapshot.ts';

/** Adds the keys that the command itself names. */
export function planNamed(keys: Set<string>, command: Command, mspId: string): void {
  keys.add(userKey(command.user));
  switch (command.action) {
    case 'init':
      keys.add(adminsKey(mspId)).add(userKey(command.body.admin.id));
      keys.add(unitKey(command.subject.code));
      break;
    case 'putUnit':
      keys.add(unitKey(command.subject.code));
      break;
    case 'putUser':
      keys.add(adminsKey(mspId)).add(userKey(command.subject.id)).add(unitKey(command.body.unit));
      break;
    case 'closePeriod':
    case 'reopenPeriod':
      keys.add(periodsKey(command.subject.unit));
      break;
    case 'delegate':
      keys.add(userKey(command.body.to));
      break;
    case 'revokeDelegation':
      break;
    default:
      keys.add(agreementKey(command.subject.id));
      if (hasTerms(command.body)) planTerms(keys, command.body);
  }
}

/** Adds the keys that the records of the first round name. */
export function planLinked(keys: Set<string>, { user, subject }: Command, loaded: Snapshot): void {
  for (const id of subject.kind === 'user' ? [user, subject.id] : [user]) {
    const unit = loaded.findUser(id)?.unit;
    if (unit) keys.add(unitKey(unit));
  }
  const agreement = subject.kind === 'agreement' && loaded.findAgreement(subject.id);
  if (!agreement) return;
  planTerms(keys, agreement.terms);
  if (agreement.proposal?.terms) planTerms(keys, agreement.proposal.terms);
}

function planTerms(keys: Set<string>, terms: Terms | TermsInput): void {
  const planUnit = (code: string) => keys.add(unitKey(code)).add(periodsKey(code));
  planUnit(terms.localBUName);
  for (const { foreignBUName, foreignBURecharge } of terms.foreignBURechargeDetails) {
    planUnit(foreignBUName);
    for (const line of foreignBURecharge) keys.add(userKey(line.foreignBUApproverId));
  }
}

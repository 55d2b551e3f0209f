import { hash } from 'node:crypto';
import { codedTerms } from '../../chaincode/domain/coding.ts';
import { copyOf } from '../../chaincode/domain/copy.ts';
import { noSuchAgreement } from '../../chaincode/domain/decide.ts';
import { parseBody } from '../../chaincode/domain/parse-body.ts';
import { actsFor } from '../../chaincode/domain/parties.ts';
import { Refusal } from '../../chaincode/domain/refusal.ts';
import type { TermsInput } from '../../chaincode/domain/shapes.ts';
import type { Store } from '../../platform/store/store.ts';
import { type Caller, scopeOf } from '../http/caller.ts';
import type { NewRequest } from '../intake/new-request.ts';

export type Copy = TermsInput & { _id: string };

const MAX_ID_LENGTH = 64;

/** A copy of the terms in force, checked as the body of a create. Or a `Refusal`. */
export async function readCopy(
  store: Store,
  caller: Caller,
  id: string,
  wanted: { period?: string; _id?: string },
): Promise<Copy> {
  const agreement = await store.agreements.find(id, scopeOf(caller));
  if (!agreement) throw noSuchAgreement(id);
  const { terms, status } = agreement;
  if (!actsFor(caller.user, terms.localBUName)) {
    throw new Refusal('FORBIDDEN', `Only ${terms.localBUName}, which provides it, copies ${id}`);
  }
  if (status === 'CANCELLED' || status === 'REVERSED') {
    throw new Refusal('ILLEGAL_TRANSITION', `Cannot copy ${id}: it was ${status.toLowerCase()}`);
  }
  const copy = copyOf(id, codedTerms(terms, agreement.coding), wanted.period);
  const _id = wanted._id ?? shortened(copy._id);
  return { ...parseBody('create', { ...copy, _id }), _id };
}

/** Only an id that has gained a month can be too long. It keeps the month, for its own copies. */
function shortened(id: string): string {
  if (id.length <= MAX_ID_LENGTH) return id;
  const [name, month] = [id.slice(0, -8), id.slice(-8)];
  const end = `-${hash('sha256', name).slice(0, 8)}${month}`;
  return name.slice(0, MAX_ID_LENGTH - end.length) + end;
}

/** The original may change between a call and its repeat, so the terms do not count as asked for. */
export function requestFor(copy: Copy, submit: boolean | undefined): NewRequest {
  const { _id } = copy;
  return {
    action: 'create',
    subject: _id,
    body: { _id },
    added: copy,
    submit: submit || undefined,
  };
}

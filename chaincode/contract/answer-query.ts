import { z } from 'zod';
import { type Agreement, STATUSES } from '../domain/agreement.ts';
import { visible } from '../domain/decide.ts';
import type { User } from '../domain/parties.ts';
import { Refusal, refuseFields } from '../domain/refusal.ts';
import { identify } from '../domain/sender.ts';
import { fieldErrors, NAME, userId } from '../domain/shapes.ts';
import { checkSubmitter } from './apply-batch.ts';
import type {
  AgreementVersion,
  Caller,
  Queries,
  Query,
  ReadOnlyState,
  Reply,
  VersionSpan,
} from './interface.ts';
import { agreementKey, unitKey, userKey, versionKey } from './keys.ts';
import { listAgreements } from './list-agreements.ts';
import { decodeAgreement, SUPERSEDED } from './records.ts';
import { Snapshot } from './snapshot.ts';

const queryShape = z.discriminatedUnion('name', [
  z.object({
    name: z.enum(['agreement', 'history']),
    user: userId,
    id: z.string(),
    span: z.object({ first: z.int().min(1), last: z.int() }).optional(),
  }),
  z.object({
    name: z.literal('agreements'),
    user: userId,
    filter: z.object({
      status: z.enum(STATUSES).optional(),
      unit: z.string().optional(),
      period: z.string().optional(),
      q: z.string().optional(),
      awaitingAt: z.iso.datetime({ offset: true }).optional(),
    }),
    limit: z.int().min(1).max(500),
    cursor: z.string().optional(),
  }),
]);

/** Answers in the name of one of the caller's users, and shows only what that user may see. */
export async function answerQuery<Name extends keyof Queries>(
  state: ReadOnlyState,
  caller: Caller,
  query: Query<Name>,
): Promise<Reply<Name>> {
  try {
    return { answer: await answer(state, caller, query) };
  } catch (error) {
    if (error instanceof Refusal) return { refused: error.reason };
    throw error;
  }
}

async function answer(state: ReadOnlyState, caller: Caller, input: unknown) {
  checkSubmitter(caller);
  const parsed = queryShape.safeParse(input);
  if (!parsed.success) throw refuseFields(fieldErrors(parsed.error));
  const query = parsed.data;
  const snapshot = new Snapshot(state);
  const user = await loadUser(query.user, caller, snapshot);
  if (query.name === 'agreements') return listAgreements(state, snapshot, user, query);

  const { id } = query;
  if (!NAME.test(id)) throw new Refusal('NOT_FOUND', 'No agreement has such an id');
  await snapshot.load([agreementKey(id)]);
  const agreement = visible(user, id, snapshot.findAgreement(id));
  return query.name === 'agreement' ? agreement : history(state, agreement, query.span);
}

async function loadUser(id: string, caller: Caller, snapshot: Snapshot): Promise<User> {
  await snapshot.load([userKey(id)]);
  const unit = snapshot.findUser(id)?.unit;
  if (unit) await snapshot.load([unitKey(unit)]);
  return identify(id, caller.mspId, snapshot);
}

/** A key's history has each batch's last version. Those before it have keys of their own. */
async function history(
  state: ReadOnlyState,
  { id, version }: Agreement,
  span: VersionSpan = { first: 1, last: version },
): Promise<AgreementVersion[]> {
  const versions: AgreementVersion[] = [];
  for (const { txId, value } of await state.history(agreementKey(id))) {
    const next = span.first + versions.length;
    if (next > span.last) break;
    const agreement = decodeAgreement(value);
    if (agreement.version < next) continue;
    const length = Math.min(agreement.version, span.last + 1) - next;
    const replaced = Array.from({ length }, (_, i) => versionKey(id, next + i));
    for (const record of length > 0 ? await state.getMany(replaced) : []) {
      if (!record) throw new Error(`A version of ${id} is missing from the world state`);
      versions.push({ txId, agreement: decodeAgreement(SUPERSEDED.decode(record)) });
    }
    if (agreement.version <= span.last) versions.push({ txId, agreement });
  }
  return versions;
}

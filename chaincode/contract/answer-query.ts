import { z } from 'zod';
import { STATUSES } from '../domain/agreement.ts';
import { noSuchAgreement } from '../domain/decide.ts';
import { fieldErrors } from '../domain/parse-body.ts';
import type { User } from '../domain/parties.ts';
import { Refusal, refuseFields } from '../domain/refusal.ts';
import { identify } from '../domain/sender.ts';
import { NAME, userId } from '../domain/shapes.ts';
import { checkSubmitter } from './apply-batch.ts';
import type { Caller, Queries, Query, ReadOnlyState, Reply } from './interface.ts';
import { listAgreements } from './list-agreements.ts';
import { readTerms, readTrail, readVersions, readView } from './read-versions.ts';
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
  await snapshot.need('agreements', id).load();
  const stored = snapshot.get('agreements', id);
  const [found] = await readTerms(state, stored ? [stored] : []);
  const view = found && (await readView(state, user, found));
  if (!view) throw noSuchAgreement(id);
  if (query.name === 'agreement') return readTrail(state, view);
  const { first = 1, last = view.version } = query.span ?? {};
  return readVersions(state, id, { first, last: Math.min(last, view.version) });
}

export async function loadUser(id: string, caller: Caller, snapshot: Snapshot): Promise<User> {
  await snapshot.need('users', id).load();
  const unit = snapshot.findUser(id)?.unit;
  if (unit) await snapshot.need('units', unit).load();
  return identify(id, caller.mspId, snapshot);
}

import { z } from 'zod';
import { partiesTo } from '../domain/access.ts';
import type { Terms } from '../domain/agreement.ts';
import { canonicalJson } from '../domain/canonical-json.ts';
import { noSuchAgreement } from '../domain/decide.ts';
import {
  type AgreementExtract,
  EXTRACT_FORMAT,
  type Extract,
  type MonthPart,
  type Revision,
  revisionsOf,
} from '../domain/extract.ts';
import { fieldErrors } from '../domain/parse-body.ts';
import type { User } from '../domain/parties.ts';
import { Refusal, refuseFields } from '../domain/refusal.ts';
import { NAME, period, unitCode, userId } from '../domain/shapes.ts';
import { loadUser } from './answer-query.ts';
import { checkSubmitter } from './apply-batch.ts';
import type { Caller, ExtractRequest, ReadOnlyState } from './interface.ts';
import { readAll, readStoredVersions, readTerms, readView, type Source } from './read-versions.ts';
import { Snapshot } from './snapshot.ts';
import { numbered, type StoredTerms, termsName } from './stored-agreement.ts';

export const MAX_EXTRACT_IDS = 50;
/** An extract takes no further agreement once it is this long. */
const MAX_LENGTH = 2 * 2 ** 20;
/** Of the terms of one agreement's other revisions, together. */
const MAX_EARLIER_TERMS_LENGTH = 4 * 2 ** 20;
const MAX_CLOCK_SKEW_MS = 5 * 60_000;

const requestShape = z.object({
  user: userId,
  at: z.iso.datetime(),
  ids: z.array(z.string()).max(MAX_EXTRACT_IDS),
  month: z
    .object({
      unit: unitCode,
      period,
      count: z.int().min(0),
      listSha256: z.hash('sha256'),
      offset: z.int().min(0),
      fileId: z.uuid(),
      part: z.int().min(1),
      endsFile: z.boolean(),
    })
    .optional(),
}) satisfies z.ZodType<ExtractRequest>;

/**
 * The text for a peer to sign: an `Extract` of as many of the agreements as fit, or `{refused}`.
 * Peers with the same blocks give the same text.
 */
export async function makeExtract(
  state: ReadOnlyState,
  caller: Caller,
  request: ExtractRequest,
  now: number,
): Promise<string> {
  try {
    return canonicalJson(await extractFor(state, caller, request, now));
  } catch (error) {
    if (error instanceof Refusal) return canonicalJson({ refused: error.reason });
    throw error;
  }
}

async function extractFor(
  state: ReadOnlyState,
  caller: Caller,
  request: unknown,
  now: number,
): Promise<Extract> {
  checkSubmitter(caller);
  const parsed = requestShape.safeParse(request);
  if (!parsed.success) throw refuseFields(fieldErrors(parsed.error));
  const { at, ids, month } = parsed.data;
  // Otherwise an operator could have today's state signed under a date after the next amendment.
  if (Math.abs(Date.parse(at) - now) > MAX_CLOCK_SKEW_MS) {
    throw new Error(`It is ${new Date(now).toISOString()} here, and not ${at}`);
  }
  const snapshot = new Snapshot(state);
  const user = await loadUser(parsed.data.user, caller, snapshot);
  // First, so that the agreements of a closed month are read after it was closed.
  const monthWithClosing = month && (await withClosing(month, snapshot));
  const agreements: AgreementExtract[] = [];
  let length = 0;
  for (const id of ids) {
    if (length > MAX_LENGTH) break;
    agreements.push(await readAgreement(withoutReadSet(state), user, id));
    length += JSON.stringify(agreements.at(-1)).length;
  }
  return {
    format: EXTRACT_FORMAT,
    channel: caller.channel,
    at,
    askedBy: user.id,
    month: monthWithClosing,
    agreements,
    ...(await readNames(agreements, snapshot)),
  };
}

/**
 * A peer also signs which keys were read, and the block that last wrote each. That would tell a
 * dropped unit of later versions and terms. It keeps no such account of histories, so this reads
 * every key as the end of its history.
 */
function withoutReadSet(state: ReadOnlyState): Source {
  const histories = new Map<string, ReturnType<Source['history']>>();
  function history(key: string) {
    const found = histories.get(key) ?? state.history(key);
    histories.set(key, found);
    return found;
  }
  async function getMany(keys: string[]) {
    const values: (string | undefined)[] = [];
    for (const key of keys) values.push((await history(key)).at(-1)?.value);
    return values;
  }
  return { history, getMany };
}

async function readAgreement(source: Source, user: User, id: string): Promise<AgreementExtract> {
  const stored = NAME.test(id) ? await readStoredVersions(source, id) : [];
  const [latest] = await readTerms(
    source,
    stored.slice(-1).map((version) => version.stored),
  );
  const view = latest && (await readView(source, user, latest));
  if (!view) throw noSuchAgreement(id);
  const { status, version, withdrawn, terms, reversal } = view;
  const seen = stored.slice(0, version);
  const trail = seen.flatMap(({ txId, stored }) =>
    stored.statuses.slice(-1).map((entry) => ({ txId, ...entry })),
  );
  const signedNames = trail.flatMap(({ signed }, at) => (signed ? numbered(id, at + 1) : []));
  const signatures = await readAll(source, 'signatures', signedNames);
  const revisions: Revision[] = [];
  const show = termsShower(source, id, terms);
  for (const revision of revisionsOf<StoredTerms>(seen.map((each) => each.stored)).reverse()) {
    const approvals = revision.approvals.map((approval) => ({
      ...approval,
      signed: signatures.get(numbered(id, approval.version)),
    }));
    revisions.unshift({ ...revision, terms: await show(revision.terms), approvals });
  }
  return { id, status, version, withdrawn, terms, reversal, revisions, trail };
}

/** Gives the function that says how a revision's terms are shown, for as long as there is room. */
function termsShower(source: Source, id: string, current: Terms) {
  const currentText = canonicalJson(current);
  let length = 0;
  return async (held: StoredTerms): Promise<Revision['terms']> => {
    if (length > MAX_EARLIER_TERMS_LENGTH) return 'leftOut';
    const [terms] =
      typeof held === 'number'
        ? (await readAll(source, 'terms', [termsName(id, held)])).values()
        : [held];
    const text = canonicalJson(terms);
    if (text === currentText) return 'current';
    length += text.length;
    return terms as Terms;
  };
}

async function withClosing(month: MonthPart, snapshot: Snapshot): Promise<Extract['month']> {
  await snapshot.need('periods', month.unit).load();
  const found = snapshot.periodsOf(month.unit).find(({ period }) => period === month.period);
  if (!found) return month;
  const { closed, changedBy, changedAt } = found;
  return { ...month, closing: { closed, changedBy, changedAt } };
}

async function readNames(
  agreements: AgreementExtract[],
  snapshot: Snapshot,
): Promise<Pick<Extract, 'units' | 'users'>> {
  const codes = new Set(
    agreements.flatMap(({ terms, revisions }) => [
      ...partiesTo(terms),
      ...revisions.flatMap(({ approvals }) => approvals.map(({ unit }) => unit)),
    ]),
  );
  const ids = new Set(agreements.flatMap(({ trail }) => trail.map(({ initiator }) => initiator)));
  for (const code of codes) snapshot.need('units', code);
  for (const id of ids) snapshot.need('users', id);
  await snapshot.load();
  return {
    units: [...codes]
      .flatMap((code) => snapshot.findUnit(code) ?? [])
      .map(({ code, name, legalName, mspId }) => ({ code, name, legalName, mspId })),
    users: [...ids]
      .flatMap((id) => snapshot.findUser(id) ?? [])
      .map(({ id, name }) => ({ id, name })),
  };
}

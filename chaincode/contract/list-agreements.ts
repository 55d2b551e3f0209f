import { seatFor } from '../domain/access.ts';
import type { Agreement } from '../domain/agreement.ts';
import type { User } from '../domain/parties.ts';
import { actsFor, actsForAny, readsAll, unitsOf } from '../domain/parties.ts';
import { refuseField } from '../domain/refusal.ts';
import { periodsNamedBy, unitsNamedBy } from '../domain/search.ts';
import { isFoundBy, queryOf } from '../domain/search-words.ts';
import type { AgreementView } from '../domain/visibility.ts';
import type { AgreementFilter, Page, Queries, ReadOnlyState, StatePage } from './interface.ts';
import { decode, endOf, keyAfterAgreement, parseKey } from './kinds.ts';
import { readTerms, readTrail, readView } from './read-versions.ts';
import type { Snapshot } from './snapshot.ts';

const SCAN_SIZE = 100;
/** Bounds one query's work and reply. Past either, the page ends early, with a cursor. */
const MAX_SCANS = 100;
const MAX_PAGE_LENGTH = 2 * 2 ** 20;

/** A scan resumes after an id. A Mango query resumes at a bookmark, and skips to that id. */
interface Position {
  after: string;
  bookmark?: string;
}

/** In order of id. A page may be short, even empty, and still have a `nextCursor`. */
export async function listAgreements(
  state: ReadOnlyState,
  snapshot: Snapshot,
  user: User,
  { filter, limit, cursor }: Queries['agreements']['ask'],
): Promise<Page<AgreementView>> {
  const position = cursor === undefined ? { after: '' } : readCursor(cursor);
  const items: AgreementView[] = [];
  let length = 0;
  for (let scans = 0; scans < MAX_SCANS; scans++) {
    const page = await scan(state, user, filter, position);
    const scanned = page.records
      .map(({ key, value }) => ({ ...parseKey(key), value }))
      .filter(({ kind, name }) => kind === 'agreements' && name > position.after)
      .map(({ name, value }) => decode('agreements', name, value));
    const candidates = scanned.filter(
      ({ visibleTo }) => readsAll(user) || actsForAny(user, visibleTo),
    );
    for (const agreement of await readTerms(state, candidates)) {
      const view = await readView(state, user, agreement);
      // An index selects by the latest status, which a dropped unit must not learn.
      const mayBeListed = view && !(view.withdrawn && page.isMango);
      if (mayBeListed && (await isWanted(view, user, filter, snapshot))) {
        if (items.length === limit || length > MAX_PAGE_LENGTH) {
          // A caller can read a cursor, so it names the last that they saw, not the last scanned.
          const after = items.at(-1)?.id ?? position.after;
          return { items, nextCursor: writeCursor({ ...position, after }) };
        }
        items.push(await readTrail(state, view));
        length += JSON.stringify(items.at(-1)).length;
      }
      position.after = agreement.id;
    }
    position.after = scanned.at(-1)?.id ?? position.after;
    if (page.bookmark === undefined) return { items, nextCursor: null };
    position.bookmark = page.isMango ? page.bookmark : undefined;
  }
  return { items, nextCursor: writeCursor(position) };
}

async function scan(
  state: ReadOnlyState,
  user: User,
  filter: AgreementFilter,
  { after, bookmark }: Position,
): Promise<StatePage & { isMango?: true }> {
  const query = mangoQuery(user, filter);
  const selected = query && (await state.select(query, SCAN_SIZE, bookmark));
  if (selected) return { ...selected, isMango: true };
  return state.range(keyAfterAgreement(after), endOf('agreements'), SCAN_SIZE);
}

/** Only where an index serves. Equality on its one field leaves the results in order of id. */
function mangoQuery(user: User, { status, awaitingAt }: AgreementFilter): object | undefined {
  if (!status && !awaitingAt) return undefined;
  const index = awaitingAt ? 'pending' : 'status';
  return {
    selector: {
      ...(awaitingAt ? { pending: true } : { status }),
      ...(!readsAll(user) && { units: { $elemMatch: { $in: unitsOf(user) } } }),
    },
    use_index: [`_design/${index}`, index],
  };
}

async function isWanted(
  agreement: AgreementView,
  user: User,
  filter: AgreementFilter,
  snapshot: Snapshot,
): Promise<boolean> {
  if (!matches(agreement, filter)) return false;
  const { awaitingAt } = filter;
  if (!awaitingAt) return true;
  if (agreement.withdrawn) return false;
  const seats = agreement.proposal?.seats.filter((seat) => actsFor(user, seat.unit)) ?? [];
  for (const seat of seats) snapshot.need('users', seat.approver ?? user.id);
  await snapshot.load();
  return snapshot.run(() => seatFor(agreement, user, snapshot, awaitingAt) !== undefined);
}

function matches(agreement: Agreement, { status, unit, period, q }: AgreementFilter): boolean {
  return (
    (!status || agreement.status === status) &&
    (!unit || unitsNamedBy(agreement).includes(unit)) &&
    (!period || periodsNamedBy(agreement).includes(period)) &&
    (!q || isFoundBy(queryOf(q), agreement))
  );
}

const CURSOR = /^after:([\w.-]{0,64}):([\w=-]*)$/;

function writeCursor({ after, bookmark = '' }: Position): string {
  return Buffer.from(`after:${after}:${bookmark}`).toString('base64url');
}

function readCursor(cursor: string): Position {
  const [, after, bookmark] = CURSOR.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (after === undefined) throw refuseField('/cursor', 'Is not a cursor that the ledger gave');
  return { after, bookmark: bookmark || undefined };
}

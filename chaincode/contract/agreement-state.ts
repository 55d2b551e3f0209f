// How a batch reads and writes an agreement, whose terms and trail a vote does not need.
import type { Agreement, Proposal, Terms } from '../domain/agreement.ts';
import { firstPeriodOf } from '../domain/periods.ts';
import { sizeOfTrail } from '../domain/trail.ts';
import type { Snapshot } from './snapshot.ts';
import { numbered, type StoredAgreement, type StoredTerms, termsName } from './stored-agreement.ts';
import { supersededRecord } from './superseded.ts';

/** Names every field. V8 copies and reads objects much faster when they all have one shape. */
type Whole<T> = { [Field in keyof Required<T>]: T[Field] };

/** Asked of terms that have a record already, it gives that record's number. */
const NUMBER = Symbol('number');

type FoundTerms = Terms & { [NUMBER]?: number };

/** The latest version. Its terms are read when a rule first looks into them. */
export function findAgreement(snapshot: Snapshot, id: string): Whole<Agreement> | undefined {
  const stored = snapshot.get('agreements', id);
  if (!stored) return undefined;
  const find = (terms: StoredTerms) =>
    typeof terms === 'number' ? termsOnFirstUse(snapshot, id, terms) : terms;
  const { proposal } = stored;
  return {
    id,
    status: stored.status,
    version: stored.version,
    revision: stored.revision,
    terms: find(stored.terms),
    coding: stored.coding,
    writers: stored.writers,
    proposal: proposal?.terms
      ? { ...proposal, terms: find(proposal.terms) }
      : (proposal as Proposal | null),
    reversal: stored.reversal,
    statuses: stored.statuses,
    trailLeftOut: stored.trailLeftOut,
    firstPeriod: stored.firstPeriod,
    visibleTo: stored.visibleTo,
  };
}

/** Writes the version that the request at this position of the batch made. */
export function putAgreement(snapshot: Snapshot, agreement: Agreement, position: number): void {
  const { id } = agreement;
  const { format } = snapshot;
  const before = snapshot.get('agreements', id);
  const replaced = snapshot.writtenRecord('agreements', id);
  if (before && replaced) {
    const name = numbered(id, before.version);
    snapshot.put('superseded', name, before, supersededRecord(replaced, format));
  }
  const stored = format === 1 ? agreement : splitOff(snapshot, agreement, position, before);
  snapshot.put('agreements', id, stored);
}

/**
 * Gives each set of terms a record, unless it has one, and leaves out the earlier trail. A new
 * draft keeps its terms in its own record instead, which saves each create a key.
 */
function splitOff(
  snapshot: Snapshot,
  agreement: Agreement,
  position: number,
  before: StoredAgreement | undefined,
): Whole<StoredAgreement> {
  const { id, version, proposal, statuses, trailLeftOut } = agreement;
  let termsCount = before?.termsCount;
  const numberOf = (terms: FoundTerms): number => {
    if (terms[NUMBER] !== undefined) return terms[NUMBER];
    termsCount = (termsCount ?? 0) + 1;
    snapshot.put('terms', termsName(id, termsCount), terms);
    return termsCount;
  };
  const earlier = statuses.slice(0, -1);
  return {
    id,
    position,
    status: agreement.status,
    version,
    revision: agreement.revision,
    terms: version === 1 && !proposal ? agreement.terms : numberOf(agreement.terms),
    proposal: proposal?.terms ? { ...proposal, terms: numberOf(proposal.terms) } : proposal,
    termsCount, // After the two above, which count.
    coding: agreement.coding,
    writers: agreement.writers,
    reversal: agreement.reversal,
    statuses: statuses.slice(-1),
    trailLeftOut: earlier.length > 0 ? sizeOfTrail({ statuses: earlier, trailLeftOut }) : undefined,
    // It goes when its proposal ends, so it is never that of an earlier one.
    firstPeriod: proposal
      ? (agreement.firstPeriod ?? firstPeriodOf(agreement, proposal))
      : undefined,
    visibleTo: agreement.visibleTo,
  };
}

/** Stands in for terms, and reads their record only when something looks into them. */
function termsOnFirstUse(snapshot: Snapshot, id: string, number: number): FoundTerms {
  let found: Terms | undefined;
  const terms = () => {
    found ??= snapshot.get('terms', termsName(id, number));
    if (!found) throw new Error(`The terms ${number} of ${id} are missing from the world state`);
    return found;
  };
  return new Proxy({} as Terms, {
    get: (_, field) => (field === NUMBER ? number : Reflect.get(terms(), field)),
    has: (_, field) => Reflect.has(terms(), field),
    ownKeys: () => Reflect.ownKeys(terms()),
    getOwnPropertyDescriptor: (_, field) => Reflect.getOwnPropertyDescriptor(terms(), field),
  });
}

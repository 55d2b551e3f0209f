import type { Agreement, Proposal, Terms } from '../domain/agreement.ts';

/** The terms themselves, or the number of the record that holds them. */
export type StoredTerms = Terms | number;

export interface StoredProposal extends Omit<Proposal, 'terms'> {
  terms?: StoredTerms;
}

/**
 * One version of an agreement, as its record holds it. In format 1 that is the whole agreement.
 * In format 2 the terms have records of their own, and `statuses` holds only this version's entry.
 */
export interface StoredAgreement extends Omit<Agreement, 'terms' | 'proposal'> {
  terms: StoredTerms;
  proposal: StoredProposal | null;
  /** How many records of terms the agreement has. They are numbered from 1. */
  termsCount?: number;
  /** In format 2: where the request that made this version stood in its batch. */
  position?: number;
}

/** The name of a record that an agreement has many of: its signatures, or superseded versions. */
export const numbered = (id: string, number: number): string => `${id}/${number}`;

/** Sorts before every character of an id, so an agreement's terms directly follow it. */
export const TERMS_MARK = '#';

export const termsName = (id: string, number: number): string => `${id}${TERMS_MARK}${number}`;

/** The names of the records of terms that this version refers to. */
export function termsNamedBy({ id, terms, proposal }: StoredAgreement): string[] {
  const numbers = [terms, proposal?.terms].filter((each) => typeof each === 'number');
  return numbers.map((number) => termsName(id, number));
}

/** Puts the terms in place of their numbers. The trail stays as the record has it. */
export function withTerms(
  stored: StoredAgreement,
  find: (name: string, number: number) => Terms | undefined,
): Agreement {
  const { termsCount: _count, position: _position, firstPeriod: _first, ...agreement } = stored;
  const resolve = (terms: StoredTerms): Terms => {
    const found = typeof terms === 'number' ? find(termsName(stored.id, terms), terms) : terms;
    if (!found) throw new Error(`The terms ${terms} of ${stored.id} are missing`);
    return found;
  };
  const { terms, proposal } = stored;
  agreement.terms = resolve(terms);
  if (proposal?.terms) agreement.proposal = { ...proposal, terms: resolve(proposal.terms) };
  return agreement as Agreement;
}

/** Completes `statuses` from the agreement's trail, which may go on past this version. */
export function withTrail(version: Agreement, trail: Agreement['statuses']): Agreement {
  const { trailLeftOut, ...agreement } = version;
  if (!trailLeftOut) return version;
  const earlier = trail.slice(0, trailLeftOut.entries);
  if (earlier.length < trailLeftOut.entries) {
    throw new Error(`A version of ${version.id} before ${version.version} is missing`);
  }
  return { ...agreement, statuses: [...earlier, ...version.statuses] };
}

// Every kind of record on the ledger. docs/develop/ledger.md says how to add a kind or a field.

import type { Comment } from '../domain/comments.ts';
import { caseless } from '../domain/directory-entries.ts';
import type { Format } from '../domain/format.ts';
import type { Delegation, Period, Unit, User } from '../domain/parties.ts';
import type { FieldError, Reason } from '../domain/refusal.ts';
import type { Outcome } from '../domain/request.ts';
import { AGREEMENT, SUPERSEDED } from './agreement-codec.ts';
import { BOOKS, POSTING, RATES, SETTLEMENT } from './books-packing.ts';
import { type Codec, type Fields, packed, parseRecord } from './codec.ts';
import { dictionaryOf, listOf, plain, row, shared, unknownToThisVersion } from './packing.ts';
import { BANK, BANK_CHANGE, PAYMENT, PLAN, RUN, STANDING } from './payment-packing.ts';
import { SIGNED_APPROVAL, SIGNING_KEY, UNIT_SIGNING } from './signing-packing.ts';
import { TERMS_MARK } from './stored-agreement.ts';
import { TERMS } from './terms-packing.ts';

/**
 * A request's outcome. Fabric sorts a transaction's writes by key, so it says where it stood in
 * its batch. In format 2 it leaves out what the version with the same `position` says.
 */
export type Marker = Partial<Omit<Outcome, 'requestId' | 'status'>> & { position: number };

const MARKER = row<Marker>('a marker', {
  position: plain,
  user: plain,
  action: plain,
  subject: plain,
  version: plain,
  agreementStatus: plain,
  unit: plain,
  error: row<Reason>('a refusal', {
    code: plain,
    detail: plain,
    errors: listOf(row<FieldError>('a field error', { pointer: plain, detail: shared })),
  }),
  audience: plain,
});

const UNIT = row<Unit>('a unit', {
  code: plain,
  name: plain,
  currency: plain,
  mspId: plain,
  version: plain,
  legalName: plain,
  taxId: plain,
  bank: BANK,
  bankChange: BANK_CHANGE,
  secondApprovalAbove: plain,
  signedApprovalsAbove: plain,
  signing: UNIT_SIGNING,
});

const USER = row<User>('a user', {
  id: plain,
  unit: plain,
  roles: plain,
  disabled: plain,
  delegations: listOf(
    row<Delegation>('a delegation', { id: plain, to: shared, from: plain, until: plain }),
  ),
  name: plain,
  email: plain,
  version: plain,
  approvalLimit: plain,
  otherUnits: plain,
  lenders: plain,
  signingKeys: listOf(SIGNING_KEY),
});

const PERIOD = row<Period>('a period', {
  unit: shared,
  period: plain,
  closed: plain,
  changedBy: shared,
  changedAt: plain,
  reopenReason: plain,
});

const COMMENT = row<Comment>('a comment', {
  id: plain,
  agreementId: plain,
  version: plain,
  by: plain,
  unit: shared,
  at: plain,
  text: plain,
  audience: listOf<string>(shared),
});

/** A key is a prefix and a name. Its kind is the first that has its prefix, and any `mark` in it. */
const TABLE = {
  /** By `markerName`. */
  markers: { prefix: 'request/', codec: packed(MARKER) },
  /**
   * By `termsName`. Never written again. A LevelDB compaction rewrites the whole range of keys that
   * new writes span. Beside their agreement, the terms of older ids stay outside that range.
   */
  terms: { prefix: 'agreement/', mark: TERMS_MARK, codec: packed(TERMS) },
  /** By id: the latest version. */
  agreements: { prefix: 'agreement/', codec: AGREEMENT },
  /** By id and version: one that the same batch replaced, unless the latest's record carries it. */
  superseded: { prefix: 'version/', codec: SUPERSEDED },
  /** By the agreement's id and `markerName`. Never written again. */
  comments: { prefix: 'comment/', codec: packed(COMMENT) },
  /** By id and the version that the approval made. Never written again. */
  signatures: { prefix: 'signature/', codec: packed(SIGNED_APPROVAL) },
  /** By code. */
  units: { prefix: 'unit/', codec: packed(UNIT) },
  /** By id. */
  users: { prefix: 'user/', codec: packed(USER) },
  /** By `caselessName`: the code of a unit or the id of a user, as it is spelt. */
  names: { prefix: 'name/', codec: packed<string>(plain) },
  /** By unit: all its periods, so that a batch reads one key however many months it names. */
  periods: { prefix: 'periods/', codec: packed(listOf(PERIOD)) },
  /**
   * By organisation: the newest format that it is ready for. It is written while others may still
   * run the released listener, which stops at a new prefix but passes over all of `admins/`.
   */
  readiness: { prefix: 'admins/ready/', codec: packed<Format>(plain) },
  /** By organisation: the ids of its enabled admins. */
  admins: { prefix: 'admins/', codec: packed<string[]>(plain) },
  /** By organisation and period. */
  rates: { prefix: 'rates/', codec: packed(RATES) },
  /** By unit: its accounts and the layout of its file. */
  books: { prefix: 'books/', codec: packed(BOOKS) },
  /** By unit and number. Never written again. */
  postings: { prefix: 'posting/', codec: packed(POSTING) },
  /** By unit. Every posting reads and writes it, so no two get one number. */
  lastPostings: { prefix: 'posted/', codec: packed(dictionaryOf<number>(plain)) },
  /** By kind and id. Never written again. */
  settlements: { prefix: 'settlement/', codec: packed(SETTLEMENT) },
  /** By id. */
  payments: { prefix: 'payment/', codec: packed(PAYMENT) },
  /** By id. */
  nettingRuns: { prefix: 'run/', codec: packed(RUN) },
  /** By the run's id. Never written again. */
  nettingPlans: { prefix: 'plan/', codec: packed(PLAN) },
  /** By unit. */
  standings: { prefix: 'standing/', codec: packed(STANDING) },
};

export type Kind = keyof typeof TABLE;

/** What a record of each kind holds. */
export type Values = { [K in Kind]: ReturnType<(typeof TABLE)[K]['codec']['decode']> };

const KINDS: { [K in Kind]: { prefix: string; mark?: string; codec: Codec<Values[K]> } } = TABLE;

export const ALL_KINDS = Object.keys(KINDS) as Kind[];

export function keyOf(kind: Kind, name: string): string {
  return KINDS[kind].prefix + name;
}

/** The first key after all those of a kind. `0` is the character after `/`. */
export function endOf(kind: Kind): string {
  return `${KINDS[kind].prefix.slice(0, -1)}0`;
}

/** Where the keys of later agreements begin. `$` is the character after `TERMS_MARK`. */
export function keyAfterAgreement(id: string): string {
  return `${keyOf('agreements', id)}$`;
}

export function parseKey(key: string): { kind: Kind; name: string } {
  const kind = ALL_KINDS.find((each) => {
    const { prefix, mark = '' } = KINDS[each];
    return key.startsWith(prefix) && key.includes(mark);
  });
  if (!kind) throw unknownToThisVersion(`the ledger key ${key}`);
  return { kind, name: key.slice(KINDS[kind].prefix.length) };
}

export function markerName(mspId: string, requestId: string): string {
  return `${encodeURIComponent(mspId)}/${encodeURIComponent(requestId)}`;
}

export function caselessName(kind: 'unit' | 'user', name: string): string {
  return `${kind}/${caseless(name)}`;
}

export function requestIdOf(markerName: string): string {
  return decodeURIComponent(markerName.slice(markerName.indexOf('/') + 1));
}

export function encode<K extends Kind>(kind: K, value: Values[K], format: Format): string {
  return JSON.stringify(KINDS[kind].codec.encode(value, format));
}

/** Throws a `FormatError` at a format, field or cell that this version does not know. */
export function decode<K extends Kind>(kind: K, name: string, record: string | Fields): Values[K] {
  return KINDS[kind].codec.decode(typeof record === 'string' ? parseRecord(record) : record, name);
}
